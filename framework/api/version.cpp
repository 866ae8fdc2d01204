#include <foldwise/foldwise.h>

#include <foldwise/host/version.hpp>

const char* fw_version() { return FOLDWISE_VERSION; }

std::string foldwise::version() { return fw_version(); }
