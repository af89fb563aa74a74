// How a number is saved so that any serialiser gives back its very bits.
#ifndef SP_SAVED_NUMBER_H
#define SP_SAVED_NUMBER_H

#include "../base.h"

// Whether 14 significant digits, which is what Lua prints, are enough for it.
bool sp_survives_as_decimal(double number);

// Other numbers are spelled as "x" and their 64 bits in hexadecimal, which needs no locale and
// no correctly rounding C library. There is no terminating zero.
constexpr int SPELLED_LENGTH = 17;
void sp_spell_number(double number, char *text);
bool sp_read_spelled(const char *text, double *number);

#endif
