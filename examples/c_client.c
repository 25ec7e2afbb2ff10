/* A C program that gets a C++ library's error whole. */

#include <stdio.h>

#include "c_library.h"

int main(void) {
  for (int token = 1;; ++token) {
    const char* word = NULL;
    enforce_status* status = vocabulary_lookup(token, &word);
    if (status != NULL) {
      printf("code %d: %s\n%s", enforce_status_code(status), enforce_status_message(status),
             enforce_status_trace(status));
      enforce_status_free(status);
      return 0;
    }
    puts(word);
  }
}
