// A plugin that fails a check.

#include <enforce/enforce.h>

extern "C" __attribute__((visibility("default"))) void Run(int layers) {
  ENFORCE_GT(layers, 0, enforce::errors::NotFound("no layers in %s", "the plugin"));
}
