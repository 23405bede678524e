#pragma once

#include "ui/kit/qt_session.h"

#include <QLabel>
#include <QPushButton>
#include <QTableWidget>

namespace plml {

/// What has been tried on this project, with ways back to it.
class RunsPage : public SessionWidget {
public:
    explicit RunsPage(QtSession& session);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QPushButton* add_button(const QString& text, const QString& help,
                            const std::function<void(const Run&)>& act);
    std::optional<Run> chosen() const;
    void refresh();
    void show_chosen();

    QTableWidget* table_;
    QLabel* details_;
    std::vector<QPushButton*> buttons_;
    /// The number of the run in each line, newest first.
    std::vector<int> listed_;
};

}  // namespace plml
