#pragma once

#include <QTest>
#include <functional>
#include <map>
#include <memory>

namespace plml::test {

using Factory = std::function<std::unique_ptr<QObject>()>;

inline std::map<QString, Factory>& registry() {
    static std::map<QString, Factory> classes;
    return classes;
}

template <class Test>
bool registered() {
    registry()[QString(Test::staticMetaObject.className()).section("::", -1)] = [] {
        return std::make_unique<Test>();
    };
    return true;
}

/// Runs the class that the first argument names, passing the others on to Qt Test.
inline int run_named_class(QStringList arguments) {
    const auto found = registry().find(arguments.value(1));
    if (found == registry().end()) {
        for (const auto& [name, factory] : registry()) qInfo("%s", qPrintable(name));
        return 2;
    }
    arguments.removeAt(1);
    return QTest::qExec(found->second().get(), arguments);
}

}  // namespace plml::test
