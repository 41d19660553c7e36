@ Thumb code that reads as ARM, and ARM code amid Thumb. Misread, each seems to branch into the middle of `whole`.
        .syntax unified
        .thumb
        .p2align 2
        .type whole, %function
whole:  .fnstart
        .rept 64
        adds r0, #1
        .endr
        bx lr
        .cantunwind
        .fnend
        .size whole, . - whole

@ Only the unwind table leads here, and it does not give the mode. The first word is also ARM's push {..., lr}.
        .p2align 2
        .type loadsFirst, %function
loadsFirst:
        .fnstart
        ldr r3, [pc, #12]
        .save {r4, r8, lr}
        push.w {r4, r8, lr}
        adds r0, #1
        .inst.n 0xffe0, 0x0aff @ as ARM: beq back into whole
        pop.w {r4, r8, pc}
        .word 0
        .fnend
        .size loadsFirst, . - loadsFirst

@ A veneer of the GNU linkers.
        .p2align 2
        .globl veneer
        .type veneer, %function
veneer: .fnstart
        bx pc
        mov r8, r8
        .inst.n 0xe7c0, 0xe1a0 @ ARM's mov lr, r0, asr #15; as Thumb: b back into whole
        .cantunwind
        .fnend
        .size veneer, . - veneer
