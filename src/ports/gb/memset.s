; SDCC's own memset takes 13 cycles a byte, as does base/bytes.c, and a game's state has three
; thousand.
        .module memset

        .area   _CODE
; de = to, bc = count
_bytes_clear::
        xor     a
        jr      fill

; de = to, c = value; the count is on the stack, which is ours to clear
_memset::
        pop     hl
        ld      a, c
        pop     bc
        push    hl
fill:   ld      h, d
        ld      l, e
        srl     b
        rr      c
        jr      nc, 1$
        ld      (hl+), a
1$:     inc     b
        inc     c
        jr      3$
2$:     ld      (hl+), a
        ld      (hl+), a
3$:     dec     c
        jr      nz, 2$
        dec     b
        jr      nz, 2$
        ld      b, d
        ld      c, e
        ret
