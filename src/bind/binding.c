// Spells a method's declaration out for one width, so that calls need not.
#include "host.h"

#include "../core/batch/batch.h"

static void add_argument(Binding *binding, const Param *param, int into, int component) {
  binding->arguments[binding->argument_count++] = (Argument){param, param->range, into, component};
}

static void bind_arguments(Binding *binding) {
  if (binding->of_member) add_argument(binding, &INDEX, MEMBER_INDEX, 0);
  int into = 0;
  for (int i = 0; i < MAX_PARAMS && binding->method.takes[i]; i++) {
    const Param *param = binding->method.takes[i];
    if (param->type == PARAM_VECTOR) {
      const int width = binding->width;
      for (int j = 1; j <= width; j++) add_argument(binding, param, into++, width > 1 ? j : 0);
      binding->exact = true;
    } else {
      add_argument(binding, param, into, 0);
      into += param->type == PARAM_NUMBER || param->type == PARAM_NUMBER_OR_FALSE;
    }
  }
}

void sp_bind(Binding *binding, Context *context, const Kind *kind, int width, const Method *method,
             bool of_member) {
  *binding = (Binding){context, kind, width, of_member, .method = *method, .makes = kind};
  bind_arguments(binding);
  for (const char *result = method->gives; result && *result; result++) {
    const bool vector = *result == 'v';
    memset(&binding->results[binding->result_count], vector ? 'n' : *result,
           vector ? (size_t)width : 1);
    binding->result_count += vector ? width : 1;
  }
}

const Binding *sp_push_function(lua_State *L, int shared, const Binding *binding,
                                lua_CFunction run) {
  Binding *copy = lua_newuserdatauv(L, sizeof *copy, 0);
  *copy = *binding;
  lua_pushvalue(L, shared);
  lua_pushcclosure(L, run, 2);
  return copy;
}
