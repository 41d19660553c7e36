// Three frames whose layout the test spells out again, as bytes on a stack.
    .text
    .globl entry, signs, in_signs, leaf, after_entry_call, after_signs_call
entry:
    .cfi_startproc
    .cfi_undefined x30
    bl signs
after_entry_call:
    brk #0
    .cfi_endproc

signs:
    .cfi_startproc
    hint #25 // paciasp
    .cfi_negate_ra_state
    stp x29, x30, [sp, #-32]!
    .cfi_def_cfa_offset 32
    .cfi_offset x29, -32
    .cfi_offset x30, -24
    mov x29, sp
    .cfi_def_cfa_register x29
    cbnz x0, in_signs
    .cfi_remember_state
    ldp x29, x30, [sp], #32
    .cfi_def_cfa sp, 0
    .cfi_restore x29
    .cfi_restore x30
    hint #29 // autiasp
    ret
    .cfi_restore_state
in_signs:
    sub sp, sp, x0
    bl leaf
after_signs_call:
    brk #0
    .cfi_endproc

leaf:
    .cfi_startproc
    ret
    .cfi_endproc
