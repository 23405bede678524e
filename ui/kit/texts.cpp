#include "ui/kit/texts.h"

#include "core/base/text.h"
#include "core/live/live_training.h"
#include "core/live/snapshot.h"
#include "ui/kit/theme.h"

#include <QRegularExpression>
#include <QStringList>
#include <algorithm>

namespace plml {

QString short_number(double value, int digits) {
    const double rounded = QString::number(value, 'g', digits).toDouble();
    return QString::number(rounded == 0 ? 0 : rounded, 'g', std::max(digits, 6));
}

std::string_view shown_title(const Settings& settings, Method method) {
    return settings.by_hand.replaces(method) ? "By hand" : method_title(method);
}

QString percent_text(double fraction, Index rows) {
    return to_qt(percentage(fraction, rows));
}

QString row_title(int id) {
    return to_qt(row_name(id));
}

}  // namespace plml
