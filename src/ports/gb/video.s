; What must keep time with the screen, to the cycle.
;
; Every place on the screen has a tile of its own, so the screen is a bitmap. That takes 360 tiles,
; and a map can name only 256, so half way down we switch to the other way of numbering them. The
; 24 tiles before them belong to the sprites.
        .module video

LCDC    = 0x40
STAT    = 0x41
SCY     = 0x42
SCX     = 0x43
LYC     = 0x45
BGP     = 0x47
OBP0    = 0x48
FRAME_IS_DUE = 0x82                     ; in high RAM

UPPER_HALF = 0x97                       ; on, with tall sprites, and tiles from 0x8000
LOWER_HALF = 0x87                       ; the same, with tiles around 0x9000
MIDDLE_LINE = 64
FIRST_SCREEN_TILE = 24
BUSY    = 0x02                          ; in STAT: a line is being drawn, or is about to be

        .area   _CODE
open_video::
        ld      hl, #0x9800
        ld      de, #32 - 20
        ld      a, #FIRST_SCREEN_TILE
        ld      b, #18
1$:     ld      c, #20
2$:     ld      (hl+), a
        inc     a
        dec     c
        jr      nz, 2$
        add     hl, de
        dec     b
        jr      nz, 1$
        xor     a
        ldh     (SCY), a
        ldh     (SCX), a
        ldh     (BGP), a
        ldh     (OBP0), a
        ldh     (FRAME_IS_DUE), a
        ld      a, #MIDDLE_LINE
        ldh     (LYC), a
        ld      a, #0x40                ; interrupt at that line
        ldh     (STAT), a
        ld      a, #UPPER_HALF
        ldh     (LCDC), a
        ret

on_middle_line::
        push    af
        ld      a, #LOWER_HALF
        ldh     (LCDC), a
        ldh     (FRAME_IS_DUE), a
        pop     af
        reti

; Moves the objects to where the view has its sprites. A tall sprite is several objects. Writing
; just their positions takes less time than DMA would take to copy the whole table.
on_vblank::
        push    af
        ld      a, #UPPER_HALF
        ldh     (LCDC), a
        push    bc
        push    de
        push    hl
        ld      hl, #_sprite_source
        ld      a, (hl+)
        ld      e, a
        ld      a, (hl+)
        ld      d, a
        ld      c, (hl)                 ; _sprite_starts
        ld      hl, #0xFE00
        jr      2$
1$:     ld      a, (de)                 ; the next sprite
        inc     de
        ld      b, a
        ld      (hl+), a
        ld      a, (de)
        inc     de
        ld      (hl+), a
3$:     inc     l
        inc     l
2$:     srl     c
        jr      z, 4$
        jr      c, 1$
        ld      a, b                    ; the same one goes on, unless it is hidden
        or      a
        jr      z, 5$
        add     a, #16
5$:     ld      b, a
        ld      (hl+), a
        dec     de
        ld      a, (de)
        inc     de
        ld      (hl+), a
        jr      3$
4$:     pop     hl
        pop     de
        pop     bc
        pop     af
        reti

sleep:  halt
        nop
_wait_for_frame::
        ldh     a, (FRAME_IS_DUE)
        or      a
        jr      z, sleep
        xor     a
        ldh     (FRAME_IS_DUE), a
        ret

; When STAT is not busy, video memory stays within reach for 16 more cycles at least. An interrupt
; would use those up, so they are off from the look at STAT to the last write.
        .macro  wait_for_gap ?again, ?look
        jr      look
again:  ei
        nop
look:   di
        ldh     a, (STAT)
        and     #BUSY
        jr      nz, again
        .endm

; de = to, a = value
_video_put::
        ld      b, a
        wait_for_gap
        ld      a, b
        ld      (de), a
        reti

; de = to, a = value
_video_put_four::
        ld      b, a
        ld      h, d
        ld      l, e
        wait_for_gap
        ld      a, b
        ld      (hl+), a
        ld      (hl+), a
        ld      (hl+), a
        ld      (hl), a
        reti

; de = to, bc = tile
_video_put_tile::
        ld      h, b
        ld      l, c
        ld      c, #8
1$:     ld      a, (hl+)
        ld      b, a
        wait_for_gap
        ld      a, b
        ld      (de), a
        inc     e
        ld      a, (hl+)
        ld      (de), a
        ei
        inc     e
        dec     c
        jr      nz, 1$
        ret

; de = to, bc = from; the mask and the count are on the stack
_video_blend::
        push    de
        ld      d, b
        ld      e, c
        ldhl    sp, #4
        ld      a, (hl+)
        ld      c, a
        ld      b, (hl)
        pop     hl
1$:     wait_for_gap
        ld      a, (de)
        xor     (hl)
        and     c
        xor     (hl)
        ld      (hl+), a
        ei
        inc     de
        dec     b
        jr      nz, 1$
        pop     hl
        pop     af
        jp      (hl)

        .area   _DATA
_sprite_source::
        .ds     2
_sprite_starts::
        .ds     1
