// Catches what a plugin throws, and reads it after the plugin is closed.

#include <dlfcn.h>
#include <enforce/enforce.h>

#include <iostream>

int main(int /*argc*/, char** argv) {
  void* const plugin = dlopen(argv[1], RTLD_NOW | RTLD_LOCAL);
  ENFORCE_NOT_NULL(plugin, dlerror());
  try {
    reinterpret_cast<void (*)(int)>(dlsym(plugin, "Run"))(0);
  } catch (const enforce::NotFoundError& error) {
    dlclose(plugin);
    std::cout << (dlopen(argv[1], RTLD_NOW | RTLD_NOLOAD) == nullptr ? "closed\n" : "open\n")
              << error.what() << '\n'
              << error.location().function << '\n'
              << error.trace().ToString();
  }
}
