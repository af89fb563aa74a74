#include "../batch/for_baseline.h"

#include "kernel.h"
