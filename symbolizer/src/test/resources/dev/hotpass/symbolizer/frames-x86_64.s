# Frames whose layout the test spells out again, as bytes on a stack.
    .text
    .globl entry, after_entry_call, interrupted, in_trampoline, in_realigned, loops
entry:
    .cfi_startproc
    .cfi_undefined rip
    call interrupted
after_entry_call:
    hlt
    .cfi_endproc

interrupted:
    .cfi_startproc
    ret
    .cfi_endproc

trampoline:
    .cfi_startproc simple
    .cfi_signal_frame
    .cfi_escape 0x0f, 3, 0x77, 0, 0x06  # the caller's stack pointer is the word at rsp
    .cfi_escape 0x10, 16, 2, 0x77, 8    # its rip is at rsp + 8
    nop
in_trampoline:
    syscall
    .cfi_endproc

realigned:
    .cfi_startproc
    nop
    .cfi_escape 0x0f, 7, 0x77, 0, 0x32, 0x33, 0x24, 0x22, 0x96  # rsp + (2 << 3)
in_realigned:
    ret
    .cfi_endproc

loops:
    .cfi_startproc
    .cfi_escape 0x0f, 3, 0x2f, 0xfd, 0xff  # a jump to itself
    ret
    .cfi_endproc
