/* A C interface to a library that is written in C++. */

#ifndef ENFORCE_EXAMPLES_C_LIBRARY_H_
#define ENFORCE_EXAMPLES_C_LIBRARY_H_

#include <enforce/c_api.h>

#ifdef __cplusplus
extern "C" {
#endif

enforce_status* vocabulary_lookup(int token, const char** word); /* NOLINT(*-naming) */

#ifdef __cplusplus
}
#endif

#endif /* ENFORCE_EXAMPLES_C_LIBRARY_H_ */
