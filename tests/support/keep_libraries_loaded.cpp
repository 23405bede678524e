// For sanitizer builds. Mesa's driver is unloaded before the check for leaks, which then takes its globals
// for lost and cannot say whose they were. Other libraries find this only if it is visible.
extern "C" [[gnu::visibility("default")]] int dlclose(void* /*library*/) {
    return 0;
}
