# Takes each dependency from the parent project's targets, then from an installed package, and then
# from a pinned release. `FETCHCONTENT_SOURCE_DIR_ABSL` and `_NLOHMANN_JSON` name local copies.

include(FetchContent)
if(POLICY CMP0135)
  cmake_policy(SET CMP0135 NEW)
endif()

# A function, so that the settings are not the parent's too.
function(enforce_fetch name url sha256)
  message(STATUS "enforce: ${name} is not installed; fetching it")
  set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  set(CMAKE_CXX_VISIBILITY_PRESET hidden)
  if(NOT CMAKE_CXX_STANDARD)
    set(CMAKE_CXX_STANDARD 17)
  endif()
  set(BUILD_SHARED_LIBS OFF)
  set(BUILD_TESTING OFF)
  set(ABSL_PROPAGATE_CXX_STD ON)
  set(ABSL_ENABLE_INSTALL ${ENFORCE_INSTALL})
  FetchContent_Declare(${name} URL ${url} URL_HASH SHA256=${sha256})
  FetchContent_MakeAvailable(${name})
  if(NOT ENFORCE_INSTALL)  # Only what enforce links is built.
    set_property(DIRECTORY ${${name}_SOURCE_DIR} PROPERTY EXCLUDE_FROM_ALL TRUE)
  endif()
endfunction()

if(NOT TARGET absl::strings)
  find_package(absl QUIET)
endif()
if(NOT TARGET absl::strings)
  enforce_fetch(absl
    https://github.com/abseil/abseil-cpp/releases/download/20250814.1/abseil-cpp-20250814.1.tar.gz
    1692f77d1739bacf3f94337188b78583cf09bab7e420d2dc6c5605a4f86785a1)
endif()

if(NOT TARGET nlohmann_json::nlohmann_json)
  find_package(nlohmann_json 3.8 QUIET)
endif()
if(NOT TARGET nlohmann_json::nlohmann_json)
  enforce_fetch(nlohmann_json https://github.com/nlohmann/json/releases/download/v3.12.0/json.tar.xz
    42f6e95cad6ec532fd372391373363b62a14af6d771056dbfc86160e6dfff7aa)
endif()

find_package(Threads REQUIRED)

set(ENFORCE_ABSEIL_LIBRARIES int128 str_format strings)
list(TRANSFORM ENFORCE_ABSEIL_LIBRARIES PREPEND absl:: OUTPUT_VARIABLE dependencies)
list(APPEND dependencies Threads::Threads ${CMAKE_DL_LIBS})
set(header_dependencies nlohmann_json::nlohmann_json)
