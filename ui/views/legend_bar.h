#pragma once

#include "ui/kit/legend.h"
#include "ui/kit/qt_session.h"

namespace plml {

/// The legend below the views. A click on a class hides or shows it.
class LegendBar final : public SessionWidget {
public:
    explicit LegendBar(QtSession& session);

    void show_entries(std::vector<LegendEntry> entries);
    /// Its height changes the picture, and the picture can change its entries. So that the two cannot chase
    /// each other, it does not shrink after it has grown, until this is called.
    void allow_shrinking() { may_shrink_ = true; }

protected:
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    void fit_height();

    Legend legend_;
    bool may_shrink_ = true;
};

}  // namespace plml
