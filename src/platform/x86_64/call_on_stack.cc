#include "src/platform/large_stack.h"

// The frame pointer keeps the old stack, so that unwinders get from the new one to the caller.
asm(R"(
  .pushsection .text
  .globl EnforceCallOnStack
  .hidden EnforceCallOnStack
  .type EnforceCallOnStack, @function
EnforceCallOnStack:
  .cfi_startproc
  push %rbp
  .cfi_def_cfa_offset 16
  .cfi_offset %rbp, -16
  mov %rsp, %rbp
  .cfi_def_cfa_register %rbp
  mov %rdx, %rsp
  call *%rsi
  leave
  .cfi_def_cfa %rsp, 8
  ret
  .cfi_endproc
  .size EnforceCallOnStack, . - EnforceCallOnStack
  .popsection
)");

const bool enforce::internal::kUnwindsAcrossStacks = true;
