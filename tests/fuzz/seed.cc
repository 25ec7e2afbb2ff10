// A little of all that the reader of debug info looks at. `./dev fuzz` builds it in many ways.

namespace seed {

struct Reader {
  template <class Step>
  static int Repeat(int count, Step step) {
    for (int i = 0; i < count; ++i) step(i);
    return count;
  }
  static int Read(volatile int* out);
};

int Reader::Read(volatile int* out) {
  return Repeat(*out, [&](int i) { Repeat(i, [&](int j) { out[i] = j; }); });
}

}  // namespace seed

int Run(volatile int* out) { return *out != 0 ? seed::Reader::Read(out) + 1 : 0; }
