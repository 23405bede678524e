// For sanitizer builds. Mesa's driver is unloaded before the check for leaks, which then takes its globals
// for lost and cannot say whose they were.
extern "C" int dlclose(void* /*library*/) {
    return 0;
}
