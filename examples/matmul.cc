// Multiplies the matrices in a file, from first to last. Each matrix is its two dimensions, then
// its elements by row. The shipped sample has a shape that does not fit.

#include <enforce/enforce.h>
#include <enforce/report.h>

#include <cstddef>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

namespace {

namespace errors = enforce::errors;

constexpr int kMaxDimension = 4096;

struct Matrix {
  std::vector<std::size_t> shape() const { return {rows, cols}; }
  double& at(std::size_t row, std::size_t col) { return elements[row * cols + col]; }
  double at(std::size_t row, std::size_t col) const { return elements[row * cols + col]; }

  std::size_t rows;
  std::size_t cols;
  std::vector<double> elements = std::vector<double>(rows * cols);
};

std::size_t ReadDimension(std::istream& in) {
  int size = 0;
  ENFORCE(in >> size, errors::InvalidArgument("a matrix starts with its two dimensions"));
  ENFORCE(size > 0 && size <= kMaxDimension,
          errors::OutOfRange("a dimension is %d, and must be from 1 to %d", size, kMaxDimension));
  return ENFORCE_NARROW(std::size_t, size);
}

Matrix ReadMatrix(std::istream& in) {
  Matrix matrix = {ReadDimension(in), ReadDimension(in)};
  for (double& element : matrix.elements) {
    ENFORCE(in >> element,
            errors::InvalidArgument("a %s matrix has too few numbers", matrix.shape()));
  }
  return matrix;
}

Matrix MatMul(const Matrix& a, const Matrix& b) {
  ENFORCE_EQ(a.cols, b.rows,
             errors::InvalidArgument("cannot multiply %s by %s", a.shape(), b.shape()));
  Matrix product = {a.rows, b.cols};
  for (std::size_t i = 0; i < a.rows; ++i) {
    for (std::size_t k = 0; k < a.cols; ++k) {
      for (std::size_t j = 0; j < b.cols; ++j) product.at(i, j) += a.at(i, k) * b.at(k, j);
    }
  }
  return product;
}

Matrix MultiplyAll(const std::string& path) {
  std::ifstream in(path);
  ENFORCE(in.is_open(), errors::NotFound("cannot open %s", path));
  ENFORCE_CONTEXT("multiplying the matrices in %s", path);
  Matrix product = ReadMatrix(in);
  for (int number = 2; !(in >> std::ws).eof(); ++number) {
    ENFORCE_CONTEXT("applying matrix %d", number);
    product = MatMul(product, ReadMatrix(in));
  }
  return product;
}

void Print(const Matrix& matrix) {
  for (std::size_t i = 0; i < matrix.rows; ++i) {
    for (std::size_t j = 0; j < matrix.cols; ++j)
      std::cout << (j > 0 ? " " : "") << matrix.at(i, j);
    std::cout << '\n';
  }
}

}  // namespace

int main(int argc, char** argv) {
  enforce::InstallCrashHandler();
  try {
    Print(MultiplyAll(argc > 1 ? argv[1] : "examples/layers.txt"));
  } catch (const enforce::InvalidArgumentError& error) {
    // Bad input is this program's everyday business: say why, and carry on.
    enforce::PrintReport(error, stdout);
  } catch (const enforce::Error& error) {
    enforce::PrintReport(error);
    return 1;
  }
}
