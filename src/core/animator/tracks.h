// A track is the slot of a field that moves. The kernel steps plain springs and tweens, and flags
// the tracks that need more: those that end, and those that it has no law for.
#ifndef SP_TRACKS_H
#define SP_TRACKS_H

#include "../batch/batch.h"

// A law above 0 is a tween's curve.
constexpr double LAW_NONE = 0;
constexpr double LAW_SPRING = -1;
constexpr double LAW_OTHER = -2;

typedef struct {
  double law[GROUP];
  union {
    struct {
      double offset[GROUP], velocity[GROUP], target[GROUP];
      double stiffness[GROUP], damping[GROUP], rest_energy[GROUP];
    };
    struct {
      // Progress is the distance from `pivot` times `rate`, so a pass can run either way.
      double pivot[GROUP], rate[GROUP], from[GROUP], change[GROUP], until[GROUP];
    };
    double columns[6][GROUP];
  };
  int field[GROUP];
  int flagged[GROUP]; // a part of the list of flagged fields, which is never longer than the tracks
} Tracks;

static_assert(sizeof(Tracks) % sizeof(double[GROUP]) == 0, "columns are aligned for any vector");

#define TRACK(tracks, column, slot)                                                                \
  ((tracks)[(size_t)(slot) / GROUP].column[(size_t)(slot) % GROUP])

// Takes the tracks to that time, and gives how many it flagged.
typedef int TrackKernel(Tracks *tracks, double *values, size_t count, double clock, double dt);
TrackKernel sp_tracks_baseline, sp_tracks_avx2, sp_tracks_avx512;

#endif
