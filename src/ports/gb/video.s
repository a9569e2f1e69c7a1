; What must keep time with the screen, to the cycle.
;
; In a bitmap every place on the screen has a tile of its own. That takes 360 tiles, and a map can
; name only 256, so half way down we switch to the other way of numbering them.
        .module video

LCDC    = 0x40
STAT    = 0x41
SCY     = 0x42
SCX     = 0x43
LYC     = 0x45
DMA     = 0x46
BGP     = 0x47
OBP0    = 0x48
VBK     = 0x4F
FRAME_IS_DUE = 0x82                     ; in high RAM; see hardware.h
UPPER_HALF = 0x83
OBJECTS_HAVE_CHANGED = 0x84
COPY_OBJECTS = 0x85
_frame_is_due == 0xFF00 + FRAME_IS_DUE
_upper_half_control == 0xFF00 + UPPER_HALF
_objects_have_changed == 0xFF00 + OBJECTS_HAVE_CHANGED

LOWER_HALF = 0x87                       ; on, with tall objects, and tiles around 0x9000
TILES_FROM_8000 = 0x10
MIDDLE_LINE = 64
OBJECTS = 0xC0                          ; their page in work RAM
BUSY    = 0x02                          ; in STAT: a line is being drawn, or is about to be
RETURN  = 0xC9

        .area   _CODE
; During DMA the processor can reach only high RAM, so this runs there.
copy_objects:
        ldh     (DMA), a
        ld      a, #40
1$:     dec     a
        jr      nz, 1$
        ret
copy_objects_end:

open_video::
        ld      hl, #copy_objects
        ld      c, #COPY_OBJECTS
1$:     ld      a, (hl+)
        ldh     (c), a
        inc     c
        ld      a, c
        cp      #COPY_OBJECTS + copy_objects_end - copy_objects
        jr      nz, 1$
        ld      a, #RETURN
        ld      (_sprite_mover), a
        xor     a
        ldh     (SCY), a
        ldh     (SCX), a
        ldh     (BGP), a
        ldh     (OBP0), a
        ldh     (FRAME_IS_DUE), a
        ldh     (OBJECTS_HAVE_CHANGED), a
        ld      a, #MIDDLE_LINE
        ldh     (LYC), a
        ld      a, #0x40                ; interrupt at that line
        ldh     (STAT), a
        ld      a, #LOWER_HALF
        ldh     (UPPER_HALF), a
        ldh     (LCDC), a
        ret

on_middle_line::
        push    af
        ldh     a, (LCDC)
        and     #~TILES_FROM_8000
        ldh     (LCDC), a
        ldh     (FRAME_IS_DUE), a
        jp      read_pad

; sprites.c compiles the mover, which uses no register but a.
on_vblank::
        push    af
        ldh     a, (UPPER_HALF)
        ldh     (LCDC), a
        ldh     a, (OBJECTS_HAVE_CHANGED)
        or      a
        jr      z, 1$
        xor     a
        ldh     (OBJECTS_HAVE_CHANGED), a
        ld      a, #OBJECTS
        call    0xFF00 + COPY_OBJECTS
1$:     call    _sprite_mover
        pop     af
        reti

; A frame that is late reads the pad afresh.
_wait_for_frame::
        ldh     a, (FRAME_IS_DUE)
        or      a
        jr      nz, 2$
1$:     halt
        nop
        ldh     a, (FRAME_IS_DUE)
        or      a
        jr      z, 1$
        xor     a
        ldh     (FRAME_IS_DUE), a
        ret
2$:     di
        xor     a
        ldh     (FRAME_IS_DUE), a
        push    af
        jp      read_pad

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

; Two rows of a glyph, whose low plane is also set on a bar.
        .macro  put_rows is_on_bar, ?next
next:   ld      a, (de)
        inc     de
        ld      b, a
        ld      a, (de)
        inc     de
        ld      c, a
        wait_for_gap                    ; which leaves 0 in a
        .if     is_on_bar
        dec     a
        ld      (hl+), a
        ld      (hl), b
        inc     l
        ld      (hl+), a
        ld      a, c
        .else
        ld      a, b
        ld      (hl+), a
        ld      (hl+), a
        ld      a, c
        ld      (hl+), a
        .endif
        ld      (hl+), a
        ei
        ld      a, l
        and     #15
        jr      nz, next
        ret
        .endm

; de = the rows, bc = to
_video_put_glyph::
        ld      h, b
        ld      l, c
        put_rows 0

_video_put_glyph_on_bar::
        ld      h, b
        ld      l, c
        put_rows 1

; a = the bank: tiles or palettes. It copies 21 places of each row.
_video_copy_map::
        ldh     (VBK), a
        ld      hl, #0x9800
        ld      bc, #32 - 21
1$:     ld      a, h
        add     a, #4
        ld      d, a
        ld      e, l
2$:     wait_for_gap
        .rept   3
        ld      a, (hl+)
        ld      (de), a
        inc     e
        .endm
        ei
        ld      a, l
        and     #31
        cp      #21
        jr      nz, 2$
        add     hl, bc
        ld      a, l
        cp      #<(18 * 32)
        jr      nz, 1$
        bit     1, h
        jr      z, 1$
        xor     a
        ldh     (VBK), a
        ret

; de = to, a = count
_video_clear_tiles::
        ld      h, d
        ld      l, e
        add     a, a
        ld      c, a
1$:     wait_for_gap                    ; which leaves 0 in a
        .rept   8
        ld      (hl+), a
        .endm
        ei
        dec     c
        jr      nz, 1$
        ret

; de = in the map, b = palette, c = tile. Without colour there is one bank, and the tile wins.
_video_put_place::
        wait_for_gap
        inc     a
        ldh     (VBK), a
        ld      a, b
        ld      (de), a
        xor     a
        ldh     (VBK), a
        ld      a, c
        ld      (de), a
        reti

; de = to, bc = from; the mask and the count of rows are on the stack
_video_blend::
        push    de
        ld      d, b
        ld      e, c
        ldhl    sp, #4
        ld      a, (hl+)
        ld      c, a
        ld      b, (hl)
        pop     hl
        sla     b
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
