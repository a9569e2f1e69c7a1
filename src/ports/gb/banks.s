; Calls from one ROM bank into another. The C knows nothing of banks: tools/far_calls.awk gives each
; banked function a stub in bank 0, which comes here with the function's address in hl.
;
; The other registers and the stack hold the call's arguments, so the caller's bank and return
; address wait on a second stack, in the first page of RAM, after the objects.
        .module banks

MAPPED  = 0x80                          ; in high RAM
DEPTH   = 0x81
RETURNS = 0xC0                          ; the second stack's page
MBC_ROM_BANK = 0x2000
GAME_BANK = 1

        .area   _CODE
open_banks::
        ld      a, #160
        ldh     (DEPTH), a
        ld      a, #GAME_BANK
        ldh     (MAPPED), a
        ld      (MBC_ROM_BANK), a
        ret

        .macro  enter   bank, ?elsewhere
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

enter_bank_1::
        enter   1
enter_bank_2::
        enter   2
enter_bank_3::
        enter   3
enter_bank_4::
        enter   4
enter_bank_5::
        enter   5
enter_bank_6::
        enter   6
enter_bank_7::
        enter   7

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
        ld      h, #RETURNS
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
        ld      h, #RETURNS
        ld      a, (hl+)
        ldh     (MAPPED), a
        ld      (MBC_ROM_BANK), a
        ld      a, (hl+)
        ld      h, (hl)
        ld      l, a
        pop     af
        jp      (hl)
