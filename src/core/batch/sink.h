// Turns a vector of each number into a record for each lane.
#ifndef SP_SINK_H
#define SP_SINK_H

#include "columns.h"

typedef float Floats [[gnu::vector_size(4 * SP_LANES)]];
typedef double Doubles [[gnu::vector_size(8 * SP_LANES)]];

INLINE Doubles as_doubles(real x) {
  Doubles doubles;
  memcpy(&doubles, &x, sizeof doubles);
  return doubles;
}

INLINE Floats to_floats(real x) { return __builtin_convertvector(as_doubles(x), Floats); }

// Two floats side by side for each lane, so that one store takes both.
INLINE void put_pairs(Floats first, Floats second, char *at, size_t apart, size_t live) {
  typedef float Quad [[gnu::vector_size(16)]];
  typedef uint64_t Pairs [[gnu::vector_size(16)]];
  UNROLLED for (size_t lane = 0; lane < SP_LANES; lane += 2) {
    const size_t next = (lane + 1) % SP_LANES;
    const Pairs pairs = (Pairs)(Quad){first[lane], second[lane], first[next], second[next]};
    const uint64_t low = pairs[0], high = pairs[1];
    if (lane < live) memcpy(at + lane * apart, &low, sizeof low);
    if (lane + 1 < live) memcpy(at + (lane + 1) * apart, &high, sizeof high);
  }
}

#define SCATTER(Type, vector, at, apart, live)                                                     \
  UNROLLED for (size_t lane = 0; lane < SP_LANES; lane++) {                                        \
    const Type element = (vector)[lane];                                                           \
    if (lane < (live)) memcpy((at) + lane * (apart), &element, sizeof element);                    \
  }

// Writes the first `live` lanes, `apart` bytes from each other.
INLINE void put_records(bool floats, char *at, size_t apart, size_t live, const real *numbers,
                        size_t count) {
  if (!floats) {
    UNROLLED for (size_t i = 0; i < count; i++) {
      const Doubles doubles = as_doubles(numbers[i]);
      SCATTER(double, doubles, at + i * sizeof(double), apart, live)
    }
    return;
  }
  UNROLLED for (size_t i = 0; i + 1 < count; i += 2) {
    put_pairs(to_floats(numbers[i]), to_floats(numbers[i + 1]), at + i * sizeof(float), apart,
              live);
  }
  if (count % 2) {
    const Floats last = to_floats(numbers[count - 1]);
    if (apart == sizeof(float) && live == SP_LANES) {
      memcpy(at, &last, sizeof last);
    } else {
      SCATTER(float, last, at + (count - 1) * sizeof(float), apart, live)
    }
  }
}

// Writes whole records of four floats with no gaps between, by transposing four lanes at a time.
INLINE void put_fours(char *at, const real *numbers) {
#if SP_LANES < 4
  put_records(true, at, sizeof(float[4]), SP_LANES, numbers, 4);
#else
  typedef float Four [[gnu::vector_size(16)]];
  UNROLLED for (size_t part = 0; part < SP_LANES / 4; part++) {
    Four rows[4];
    UNROLLED for (size_t i = 0; i < 4; i++) {
      const Floats floats = to_floats(numbers[i]);
      memcpy(&rows[i], (const char *)&floats + part * sizeof(Four), sizeof(Four));
    }
    const Four a = __builtin_shufflevector(rows[0], rows[1], 0, 4, 1, 5);
    const Four b = __builtin_shufflevector(rows[2], rows[3], 0, 4, 1, 5);
    const Four c = __builtin_shufflevector(rows[0], rows[1], 2, 6, 3, 7);
    const Four d = __builtin_shufflevector(rows[2], rows[3], 2, 6, 3, 7);
    const Four records[] = {
        __builtin_shufflevector(a, b, 0, 1, 4, 5), __builtin_shufflevector(a, b, 2, 3, 6, 7),
        __builtin_shufflevector(c, d, 0, 1, 4, 5), __builtin_shufflevector(c, d, 2, 3, 6, 7)};
    UNROLLED for (size_t i = 0; i < 4; i++) {
      memcpy(at + (4 * part + i) * sizeof(Four), &records[i], sizeof(Four));
    }
  }
#endif
}

// Writes the records of `live` members, from `member` on, at the sink's start.
typedef void (*EmitLanes)(const Batch *batch, int width, size_t member, size_t live, Sink sink);

// The loop is written out for whole vectors of floats, where every size is then a constant.
INLINE void emit_members(const Batch *batch, int width, size_t from, size_t to, Sink sink,
                         EmitLanes emit_lanes) {
  const size_t advance = SP_LANES * sink.stride * records_in(&batch->prototype.head);
  for (; sink.floats && from + SP_LANES <= to; from += SP_LANES, sink.start += advance) {
    emit_lanes(batch, width, from, SP_LANES, (Sink){sink.start, sink.stride, true});
  }
  for (; from < to; from += SP_LANES) {
    emit_lanes(batch, width, from, to - from < SP_LANES ? to - from : SP_LANES, sink);
    if (from + SP_LANES < to) sink.start += advance;
  }
}

#endif
