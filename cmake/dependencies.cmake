# Takes each dependency from the parent project's targets, then from an installed package, and then
# from a pinned release. `FETCHCONTENT_SOURCE_DIR_ABSL` and `_NLOHMANN_JSON` name local copies.

include(FetchContent)

# A function, so that the settings are not the parent's too.
function(enforce_fetch name url sha256)
  message(STATUS "enforce: ${name} is not installed; fetching it")
  set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
  set(CMAKE_POLICY_VERSION_MINIMUM 3.10)  # A local copy may ask for one that CMake 4 refuses.
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  set(CMAKE_CXX_VISIBILITY_PRESET hidden)
  if(NOT CMAKE_CXX_STANDARD)
    set(CMAKE_CXX_STANDARD 17)
  endif()
  set(BUILD_SHARED_LIBS OFF)
  set(BUILD_TESTING OFF)
  set(ABSL_PROPAGATE_CXX_STD ON)
  set(ABSL_ENABLE_INSTALL ${ENFORCE_INSTALL})
  if(NOT ENFORCE_INSTALL)
    set(only_what_is_linked EXCLUDE_FROM_ALL)
  endif()
  FetchContent_Declare(${name} URL ${url} URL_HASH SHA256=${sha256} SYSTEM ${only_what_is_linked})
  FetchContent_MakeAvailable(${name})
endfunction()

if(NOT TARGET absl::strings)
  find_package(absl QUIET)
endif()
if(NOT TARGET absl::strings)
  enforce_fetch(absl
    https://github.com/abseil/abseil-cpp/releases/download/20260817.0/abseil-cpp-20260817.0.tar.gz
    f7e05179df39c45434cad433f5783840bb3788ef322976f9138bc6b72b3a107d)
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
