; Power-on and the interrupt vectors. SDCC's own start-up code does not clear memory, and on a
; console every kind of memory begins as noise.
        .module start

IF      = 0x0F
LCDC    = 0x40
LY      = 0x44
VBK     = 0x4F
IE      = 0xFF
COLOR_CONSOLE = 0x11                    ; in a at power-on
SUPER_CONSOLE = 0x14                    ; in c

        .area   _HEADER (ABS)
        .org    0x40
        jp      on_vblank
        .org    0x48
        jp      on_middle_line
        .org    0x50
        jp      _cable_on_timer
        .org    0x58
        jp      _cable_on_serial
        .org    0x100
        nop
        jp      power_on

; The order of the areas, for the linker.
        .area   _CODE
        .area   _HOME
        .area   _INITIALIZER
        .area   _GSINIT
        .area   _GSFINAL
        .area   _DATA
_is_color::
        .ds     1
_is_super::
        .ds     1
        .area   _INITIALIZED

        .area   _CODE
; Clears from hl up to the page in b. It has no stack to return by, so it goes on at de.
clear:  xor     a
1$:     ld      (hl), a
        inc     l
        jr      nz, 1$
        inc     h
        ld      a, h
        cp      b
        jr      nz, clear
        ld      h, d
        ld      l, e
        jp      (hl)

power_on:
        di
        cp      #COLOR_CONSOLE
        jr      nz, 7$
        ld      c, a
7$:     ldh     a, (LCDC)
        add     a, a
        jr      nc, 2$
1$:     ldh     a, (LY)                 ; the screen may go off only in VBlank
        cp      #145
        jr      nz, 1$
        xor     a
        ldh     (LCDC), a
2$:     ld      hl, #0xC000             ; work RAM
        ld      b, #0xE0
        ld      de, #3$
        jr      clear
3$:     ld      sp, #0xE000
        ld      a, c
        cp      #SUPER_CONSOLE
        jr      nz, 8$
        ld      hl, #_is_super
        inc     (hl)
8$:     cp      #COLOR_CONSOLE
        jr      nz, 4$
        ld      a, #1
        ld      (_is_color), a
        ldh     (VBK), a
        call    clear_video
        xor     a
        ldh     (VBK), a
4$:     call    clear_video

        ld      hl, #s__INITIALIZED     ; globals with first values
        ld      de, #s__INITIALIZER
        ld      bc, #l__INITIALIZER
5$:     ld      a, b
        or      c
        jr      z, 6$
        ld      a, (de)
        ld      (hl+), a
        inc     de
        dec     bc
        jr      5$

6$:     call    open_banks
        call    open_pad
        call    open_video
        xor     a
        ldh     (IF), a
        ld      a, #0x0F                ; VBlank, the middle line, the timer and the cable
        ldh     (IE), a
        ei
        jp      _main

clear_video:
        ld      hl, #0xFE00 + 160       ; sprites
        xor     a
1$:     dec     l
        ld      (hl), a
        jr      nz, 1$
        ld      h, #0x80                ; tiles and maps
        ld      b, #0xA0
        pop     de
        jp      clear
