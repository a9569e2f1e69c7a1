; Calls from one ROM bank into another. The C knows nothing of banks: tools/banks.awk sends such a call
; to a stub in bank 0, which comes here with the function's address in hl.
;
; The other registers and the stack hold the call's arguments, so the caller's bank and return
; address wait on a second stack, in high RAM.
        .module banks

MAPPED  = 0x80                          ; in high RAM
DEPTH   = 0x81
RETURNS = 0x90                          ; the second stack, which grows upward
MBC_ROM_BANK = 0x2000
GAME_BANK = 1

        .area   _CODE
open_banks::
        ld      a, #RETURNS
        ldh     (DEPTH), a
        ld      a, #GAME_BANK
        ldh     (MAPPED), a
        ld      (MBC_ROM_BANK), a
        ret

        .macro  enter   bank, ?elsewhere
enter_bank_'bank::
        push    af
        ldh     a, (MAPPED)
        cp      #bank
        jr      nz, elsewhere
        pop     af
        jp      (hl)
elsewhere:
        ld      a, #bank
        jp      switch
        .endm

        .irp    bank, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
        enter   bank
        .endm

switch: push    hl
        push    de
        push    af
        ldhl    sp, #8
        ld      e, (hl)
        ld      (hl), #<come_back
        inc     hl
        ld      d, (hl)
        ld      (hl), #>come_back
        ldh     a, (DEPTH)
        ld      l, a
        ld      h, #0xFF
        add     a, #3
        ldh     (DEPTH), a
        ldh     a, (MAPPED)
        ld      (hl+), a
        ld      a, e
        ld      (hl+), a
        ld      (hl), d
        pop     af
        ldh     (MAPPED), a
        ld      (MBC_ROM_BANK), a
        pop     de
        pop     hl
        pop     af
        jp      (hl)

come_back:
        push    af
        ldh     a, (DEPTH)
        sub     #3
        ldh     (DEPTH), a
        ld      l, a
        ld      h, #0xFF
        ld      a, (hl+)
        ldh     (MAPPED), a
        ld      (MBC_ROM_BANK), a
        ld      a, (hl+)
        ld      h, (hl)
        ld      l, a
        pop     af
        jp      (hl)
