// The checks again, for a preprocessor that has no `, ##__VA_ARGS__`. They judge alike, but an
// operand that is a macro is shown expanded.

#ifndef ENFORCE_INTERNAL_CORE_EXPANDED_MACROS_H_
#define ENFORCE_INTERNAL_CORE_EXPANDED_MACROS_H_

#undef ENFORCE
#undef ENFORCE_EQ
#undef ENFORCE_NE
#undef ENFORCE_LT
#undef ENFORCE_LE
#undef ENFORCE_GT
#undef ENFORCE_GE
#undef ENFORCE_NEAR
#undef ENFORCE_NOT_NULL
#undef ENFORCE_INDEX
#undef ENFORCE_OK

#define ENFORCE(...)                                                                             \
  ENFORCE_INTERNAL_CONDITION(ENFORCE_INTERNAL_THROW, ENFORCE_INTERNAL_SITE1("?", __VA_ARGS__, ), \
                             __VA_ARGS__, )
#define ENFORCE_EQ(...)                                                                           \
  ENFORCE_INTERNAL_BINARY(ENFORCE_INTERNAL_THROW, ==, ENFORCE_INTERNAL_SITE2("=", __VA_ARGS__, ), \
                          __VA_ARGS__, )
#define ENFORCE_NE(...)                                                                           \
  ENFORCE_INTERNAL_BINARY(ENFORCE_INTERNAL_THROW, !=, ENFORCE_INTERNAL_SITE2("!", __VA_ARGS__, ), \
                          __VA_ARGS__, )
#define ENFORCE_LT(...)                                                                          \
  ENFORCE_INTERNAL_BINARY(ENFORCE_INTERNAL_THROW, <, ENFORCE_INTERNAL_SITE2("<", __VA_ARGS__, ), \
                          __VA_ARGS__, )
#define ENFORCE_LE(...)                                                                           \
  ENFORCE_INTERNAL_BINARY(ENFORCE_INTERNAL_THROW, <=, ENFORCE_INTERNAL_SITE2("[", __VA_ARGS__, ), \
                          __VA_ARGS__, )
#define ENFORCE_GT(...)                                                                          \
  ENFORCE_INTERNAL_BINARY(ENFORCE_INTERNAL_THROW, >, ENFORCE_INTERNAL_SITE2(">", __VA_ARGS__, ), \
                          __VA_ARGS__, )
#define ENFORCE_GE(...)                                                                           \
  ENFORCE_INTERNAL_BINARY(ENFORCE_INTERNAL_THROW, >=, ENFORCE_INTERNAL_SITE2("]", __VA_ARGS__, ), \
                          __VA_ARGS__, )
#define ENFORCE_NEAR(...)                                                                   \
  ENFORCE_INTERNAL_NEAR(ENFORCE_INTERNAL_THROW, ENFORCE_INTERNAL_SITE3("~", __VA_ARGS__, ), \
                        __VA_ARGS__, )
#define ENFORCE_NOT_NULL(...)                                                                   \
  ENFORCE_INTERNAL_NOT_NULL(ENFORCE_INTERNAL_THROW, ENFORCE_INTERNAL_SITE1("*", __VA_ARGS__, ), \
                            __VA_ARGS__, )
#define ENFORCE_INDEX(...)                                                                   \
  ENFORCE_INTERNAL_INDEX(ENFORCE_INTERNAL_THROW, ENFORCE_INTERNAL_SITE2("I", __VA_ARGS__, ), \
                         __VA_ARGS__, )
#define ENFORCE_OK(...) \
  ENFORCE_INTERNAL_OK(ENFORCE_INTERNAL_SITE1("S", __VA_ARGS__, ), __VA_ARGS__, )

#endif  // ENFORCE_INTERNAL_CORE_EXPANDED_MACROS_H_
