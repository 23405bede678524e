#pragma once

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTemporaryDir>

namespace plml::test {

struct Outcome {
    int code = 0;
    QString out;
    QString errors;

    QJsonDocument json() const { return QJsonDocument::fromJson(out.toUtf8()); }
};

/// Runs shell lines in a folder of their own, with the built programs first on the path, and with $DATA and
/// $IRIS set.
class Sandbox {
public:
    Outcome run(const QString& line) const {
        QProcess process;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("PATH", PLML_PROGRAM_DIR ":" + environment.value("PATH"));
        environment.insert("DATA", PLML_SOURCE_DIR "/tests/data");
        environment.insert("IRIS", PLML_SOURCE_DIR "/resources/samples/iris.csv");
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(folder_.path());
        process.setStandardInputFile(QProcess::nullDevice());
        process.start("bash", {"-o", "pipefail", "-c", line});
        process.waitForFinished(-1);
        return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
                process.readAllStandardOutput(), process.readAllStandardError()};
    }

    QString path(const QString& name) const { return folder_.filePath(name); }
    QStringList files() const { return QDir(folder_.path()).entryList(QDir::Files | QDir::Hidden); }

private:
    QTemporaryDir folder_;
};

}  // namespace plml::test
