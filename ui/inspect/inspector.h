#pragma once

#include "ui/inspect/close_up_preview.h"
#include "ui/inspect/probe_panel.h"

#include <QPushButton>

namespace plml {

/// Explains what was clicked: a row, two rows or an anchor. The probe has a part of its own.
class Inspector : public SessionWidget {
public:
    explicit Inspector(QtSession& session);

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    /// What the texts are about. They are made again only when it changes.
    struct Topic {
        std::shared_ptr<const Fit> fit;
        std::vector<int> selection;
        int anchor = -1;
        std::optional<ImageShape> image;
        Palette palette;

        bool operator==(const Topic&) const = default;
    };

    QLabel* add_text(const QString& name);
    void refresh();
    void explain(const SceneInput& input, const Topic& topic);

    ProbePanel* probe_;
    QLabel* hint_;
    QLabel* sample_note_;
    QLabel* selection_;
    QLabel* contributions_;
    QWidget* close_up_;
    CloseUpPreview* preview_;
    QPushButton* fill_;
    QLabel* triplets_;
    std::optional<Topic> topic_;
};

}  // namespace plml
