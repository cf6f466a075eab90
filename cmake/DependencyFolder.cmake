# KARST_DEPS is where scripts/install-packages puts what Debian lacks.

if(DEFINED ENV{KARST_DEPS})
  set(KARST_DEPS "$ENV{KARST_DEPS}")
else()
  set(KARST_DEPS "$ENV{HOME}/.cache/karst")
endif()
