// Built several times, with the same code size and layout but another name and frame size.

extern "C" __attribute__((noinline)) void PLUGIN_NAME(void (*function)()) {
  char local[PLUGIN_FRAME_SIZE];
  asm volatile("" : : "r"(local) : "memory");
  function();
  asm volatile("" : : "r"(local) : "memory");
}

extern "C" void Call(void (*function)()) { PLUGIN_NAME(function); }
