#pragma once

#include "ui/kit/qt_session.h"

#include <QComboBox>
#include <QPushButton>

namespace plml {

/// While a slice is shown: which axes, and through which point.
class SliceBar : public SessionWidget {
public:
    explicit SliceBar(QtSession& session);

private:
    void refresh();
    void choose(const std::function<void(SliceChoice&)>& change);
    void train_on_visible();

    QComboBox* kind_;
    std::array<QComboBox*, 3> axes_{};
    QComboBox* through_;
    QPushButton* train_;
    std::vector<std::pair<int, std::string>> listed_;
};

}  // namespace plml
