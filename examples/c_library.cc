#include "c_library.h"

#include <array>
#include <cstddef>

enforce_status* vocabulary_lookup(int token, const char** word) {
  return enforce::CatchToC([&] {
    static constexpr std::array kWords = {"the", "cat", "sat"};
    ENFORCE_INDEX(token, kWords.size(), "no word has the token %d", token);
    *word = kWords[static_cast<std::size_t>(token)];
  });
}
