#include "src/platform/large_stack.h"

// The frame pointer keeps the old stack, so that unwinders get from the new one to the caller. The
// hint is `bti c`, in a form that any assembler knows.
asm(R"(
  .pushsection .text
  .balign 4
  .globl EnforceCallOnStack
  .hidden EnforceCallOnStack
  .type EnforceCallOnStack, %function
EnforceCallOnStack:
  .cfi_startproc
  hint #34
  stp x29, x30, [sp, #-16]!
  .cfi_def_cfa_offset 16
  .cfi_offset x29, -16
  .cfi_offset x30, -8
  mov x29, sp
  .cfi_def_cfa_register x29
  mov sp, x2
  blr x1
  mov sp, x29
  ldp x29, x30, [sp], #16
  .cfi_def_cfa sp, 0
  .cfi_restore x29
  .cfi_restore x30
  ret
  .cfi_endproc
  .size EnforceCallOnStack, . - EnforceCallOnStack
  .popsection
)");

const bool enforce::internal::kUnwindsAcrossStacks = true;
