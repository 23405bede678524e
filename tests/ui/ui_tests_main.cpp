#include "tests/support/registry.h"
#include "tests/support/window.h"

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    plml::test::name_application();
    return plml::test::run_named_class(QApplication::arguments());
}
