#pragma once

#include "ui/commands/commands.h"
#include "ui/document/recovery.h"

namespace plml {

/// Saves the project, and sees to it that unsaved work is not lost.
class SaveCommands : public QObject {
public:
    explicit SaveCommands(const Shell& shell);

    void add_to(QMenu& file_menu);
    bool save();
    bool save_to(const QString& path);
    /// Asks about unsaved work. False if the user wants to stay.
    bool ask_about_changes();
    Recovery& recovery() { return recovery_; }

private:
    bool save_as();
    void keep_recovery_copies();

    Shell shell_;
    Recovery recovery_;
};

}  // namespace plml
