#include "call.h"

Status sp_refuse(Call *call, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(call->message, sizeof call->message, format, arguments);
  va_end(arguments);
  call->reason = call->message;
  return REFUSED;
}
