/**
 * Linked into each program that draws, in builds with AddressSanitizer.
 *
 * Mesa's software driver keeps a few allocations until the process ends. They are excused by its name, which
 * LeakSanitizer can see only if the driver is still loaded. A WebGPU handle that Karst leaks is still reported, since
 * wgpu-native allocates those.
 */

#pragma GCC visibility push(default)

int dlclose(void *handle) {
    (void)handle;
    return 0;
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl*): the sanitizer chose these names.
const char *__lsan_default_suppressions(void) {
    return "leak:libvulkan_lvp.so\nleak:libLLVM\n";
}

const char *__lsan_default_options(void) {
    return "print_suppressions=0";
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl*)
