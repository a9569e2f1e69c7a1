; The pad is read under interrupt, once a frame, and each change waits in a queue. So a tap is kept
; even while a menu is drawn or a game is saved.
;
; Its eight buttons share four wires, a half at a time, and a button that is down reads as 0. The
; wires take a moment to settle after each switch, so the first readings are thrown away.
        .module pad

P1      = 0x00
LAST    = 0x8D                          ; in high RAM
WAITING = 0x8E
NEXT    = 0x8F                          ; the place of the next change
_pad_changes_waiting == 0xFF00 + WAITING

QUEUE   = 0xE0                          ; 16 bytes of high RAM
ASK_ARROWS = 0x20
ASK_BUTTONS = 0x10
ASK_NOTHING = 0x30

        .area   _CODE
open_pad::
        xor     a
        ldh     (LAST), a
        ldh     (WAITING), a
        ldh     (NEXT), a
        ret

; Ends an interrupt, which has pushed af.
read_pad::
        push    bc
        ld      c, #P1
        ld      a, #ASK_ARROWS
        ldh     (c), a
        ldh     a, (c)
        ldh     a, (c)
        or      #0xF0
        ld      b, a
        ld      a, #ASK_BUTTONS
        ldh     (c), a
        .rept   5
        ldh     a, (P1)
        .endm
        swap    a
        or      #0x0F
        and     b
        cpl
        ld      b, a
        ld      a, #ASK_NOTHING
        ldh     (c), a
        ldh     a, (LAST)
        cp      b
        jr      nz, 2$
1$:     pop     bc
        pop     af
        reti
2$:     ldh     a, (WAITING)
        cp      #16
        jr      z, 1$
        inc     a
        ldh     (WAITING), a
        ldh     a, (NEXT)
        and     #15
        add     a, #QUEUE
        ld      c, a
        inc     a
        ldh     (NEXT), a
        ld      a, b
        ldh     (c), a
        ldh     (LAST), a
        jr      1$

_pad_take_change::
        di
        ld      hl, #0xFF00 + WAITING
        ldh     a, (NEXT)
        sub     (hl)
        dec     (hl)
        and     #15
        add     a, #QUEUE
        ld      c, a
        ldh     a, (c)
        reti
