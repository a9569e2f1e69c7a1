// The Game Boy's registers, under Pan Docs' names, and the routines that must be assembly.
#ifndef PORTS_GB_HARDWARE_H
#define PORTS_GB_HARDWARE_H

#include <stdbool.h>
#include <stdint.h>

__sfr __at(0x00) P1;
__sfr __at(0x01) SB;
__sfr __at(0x02) SC;
__sfr __at(0x04) DIV;
__sfr __at(0x05) TIMA;
__sfr __at(0x06) TMA;
__sfr __at(0x07) TAC;
__sfr __at(0x24) NR50;
__sfr __at(0x25) NR51;
__sfr __at(0x26) NR52;
__sfr __at(0x44) LY;
__sfr __at(0x47) BGP;
__sfr __at(0x48) OBP0;
__sfr __at(0x4F) VBK;
__sfr __at(0x68) BCPS;
__sfr __at(0x6A) OCPS;

#define AT(address) ((uint8_t *)(address))
#define POKE(address, value) (*(volatile uint8_t *)(address) = (value))

enum { VBLANK_LINE = 144 };

// Set at power-on.
extern bool is_color;

// Halts until the next frame is due. That is half way down the screen, so that there is time for a
// step before the VBlank in which its sprites are shown.
void wait_for_frame(void);

// Video memory is out of reach while a line is being drawn. These wait for the gaps in between.
void video_put(uint8_t *to, uint8_t value);
void video_put_four(uint8_t *to, uint8_t value);
void video_put_tile(uint8_t *to, const uint8_t *tile);
void video_blend(uint8_t *to, const uint8_t *from, uint8_t mask, uint8_t count);

#endif
