// Everything that the core offers.
#include "kind.h"

extern const Kind sp_spring_kind, sp_springs_kind;
extern const Kind sp_route_kind, sp_routes_kind;
extern const Kind sp_terrain_kind, sp_terrain_route_kind;
extern const Kind sp_rope_kind;

const Kind *const sp_kinds[] = {
    &sp_spring_kind,  &sp_springs_kind,       &sp_route_kind, &sp_routes_kind,
    &sp_terrain_kind, &sp_terrain_route_kind, &sp_rope_kind,  NULL,
};

const Method *const sp_functions[] = {NULL};
