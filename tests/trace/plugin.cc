// Built several times, with the same code size and layout but another name and frame size.

#ifdef _WIN32
#define PLUGIN_EXPORT extern "C" __declspec(dllexport) __declspec(noinline)
#else
#define PLUGIN_EXPORT extern "C" __attribute__((noinline))
#endif

PLUGIN_EXPORT void PLUGIN_NAME(void (*function)()) {
  char local[PLUGIN_FRAME_SIZE];
  [[maybe_unused]] char* volatile kept = local;
  function();
  kept = local;
}

PLUGIN_EXPORT void Call(void (*function)()) { PLUGIN_NAME(function); }
