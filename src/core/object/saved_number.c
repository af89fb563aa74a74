#include "saved_number.h"

#include "../math/elementary.h"

static const char DIGITS[] = "0123456789abcdef";

// Powers of ten are exact up to 1e22, so dividing by one rounds just as reading the decimal does.
bool sp_survives_as_decimal(double number) {
  if (number == 0) return !signbit(number);
  if (!(fabs(number) < 1e14)) return false;
  double scale = 1;
  while (scale < 1e22 && fabs(number) * scale < 1e13) scale *= 10;
  return nearest_whole(number * scale) / scale == number;
}

void sp_spell_number(double number, char *text) {
  uint64_t bits = to_word(number);
  text[0] = 'x';
  for (int i = SPELLED_LENGTH - 1; i > 0; i--, bits >>= 4) text[i] = DIGITS[bits & 15];
}

bool sp_read_spelled(const char *text, double *number) {
  uint64_t bits = 0;
  for (int i = 1; i < SPELLED_LENGTH; i++) {
    const char *digit = strchr(DIGITS, text[i]);
    if (!digit || !*digit) return false;
    bits = bits << 4 | (uint64_t)(digit - DIGITS);
  }
  *number = from_word(bits);
  return text[0] == 'x';
}
