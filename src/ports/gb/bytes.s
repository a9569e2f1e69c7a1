; Loops over bytes. SDCC's take three to five times as long, and a game's state has three thousand.
        .module bytes

        .area   _CODE
; de = to, bc = count
_bytes_clear::
        xor     a
        jr      fill

; de = to, a = letter; the count is on the stack
_letters_fill::
        ld      c, a
        pop     hl
        dec     sp
        pop     af
        push    hl
        ld      h, d
        ld      l, e
        ld      b, a
        or      a
        ret     z
        ld      a, c
1$:     ld      (hl+), a
        dec     b
        jr      nz, 1$
        ret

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

; de and bc = the two rows; the count is on the stack
_bytes_alike::
        pop     hl
        dec     sp
        pop     af
        push    hl
        ld      h, b
        ld      l, c
        ld      b, a
        ld      c, a
        or      a
        ret     z
1$:     ld      a, (de)
        cp      (hl)
        jr      nz, 2$
        inc     de
        inc     hl
        dec     c
        jr      nz, 1$
2$:     ld      a, b
        sub     c
        ret

; de = to, bc = from; the count of blocks is on the stack
_bytes_copy_blocks::
        pop     hl
        dec     sp
        pop     af
        push    hl
        ld      h, b
        ld      l, c
        ld      c, a
1$:     .rept   63
        ld      a, (hl+)
        ld      (de), a
        inc     e
        .endm
        ld      a, (hl+)
        ld      (de), a
        inc     de
        dec     c
        jp      nz, 1$
        ret

; de = the bytes, b and c = the sums so far; the count is on the stack
_quick_checksum_add::
        pop     hl
        dec     sp
        pop     af
        push    hl
        ld      h, d
        ld      l, e
        or      a
        ret     z
        ld      e, a
1$:     ld      a, (hl+)
        add     a, c
        ld      c, a
        add     a, b
        ld      b, a
        dec     e
        jr      nz, 1$
        ret
