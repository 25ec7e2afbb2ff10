// enforce-symbolize: resolves the traces that a stripped program wrote to its log.

#include <getopt.h>

#include <cerrno>
#include <cstring>
#include <exception>
#include <fstream>
#include <iostream>
#include <string_view>
#include <vector>

#include "enforce/enforce.h"
#include "tools/debug_files.h"
#include "tools/log_rewriter.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

constexpr int kFailed = 1;
constexpr int kBadUsage = 2;
constexpr char kUsage[] = R"(Usage: enforce-symbolize [--debug PATH]... [LOG]...

Copies each LOG, or standard input, to standard output, and gives the frames that
have only a module, a build id and an offset their function, file and line.

  -d, --debug PATH  an unstripped binary, a debug file, a .dSYM, or a folder to search for them
  -h, --help        show this text

The module's own path and /usr/lib/debug are searched too. A file is used only if
its build id is the frame's.
)";

void Symbolize(std::string_view name, DebugFiles& files) {
  std::ifstream file;
  if (name != "-") {
    file.open(name.data(), std::ios::binary);
    ENFORCE(file, errors::NotFound("cannot open %s: %s", name, std::strerror(errno)));
  }
  std::istream& in = name == "-" ? std::cin : file;
  RewriteLog(
      in, [&](const Frame& place) -> const std::vector<Frame>& { return files.Resolve(place); },
      std::cout);
  ENFORCE(!in.bad(), errors::External("cannot read %s: %s", name, std::strerror(errno)));
  ENFORCE(std::cout.flush(), errors::External("cannot write: %s", std::strerror(errno)));
}

int Run(int argc, char** argv) {
  std::vector<const char*> debug_paths;
  constexpr option kOptions[] = {
      {"debug", required_argument, nullptr, 'd'}, {"help", no_argument, nullptr, 'h'}, {}};
  for (int letter = 0; (letter = getopt_long(argc, argv, "d:h", kOptions, nullptr)) != -1;) {
    if (letter != 'd') {
      (letter == 'h' ? std::cout : std::cerr) << kUsage;
      return letter == 'h' ? 0 : kBadUsage;
    }
    debug_paths.push_back(optarg);
  }
  DebugFiles files(std::cerr);
  for (const char* path : debug_paths) files.Add(path);
  if (optind == argc) Symbolize("-", files);
  for (int i = optind; i < argc; ++i) Symbolize(argv[i], files);
  return 0;
}

}  // namespace
}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

int main(int argc, char** argv) {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  try {
    return enforce::internal::Run(argc, argv);
  } catch (const enforce::Error& error) {
    std::cerr << "enforce-symbolize: " << error.message() << '\n';
  } catch (const std::exception& error) {
    std::cerr << "enforce-symbolize: " << error.what() << '\n';
  }
  return enforce::internal::kFailed;
}
