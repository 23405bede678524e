#include "ui/style/texts.h"

#include "core/live/recording.h"
#include "core/live/snapshot.h"
#include "ui/style/look.h"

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

QString changed_settings_text(const Settings& own, const Settings& other) {
    QStringList parts;
    for (const SettingSpec& spec : setting_specs()) {
        if (spec.name == "method" || spec.get(own) == spec.get(other)) continue;
        parts << to_qt(spec.title).toLower().replace("pca", "PCA") + " " + to_qt(spec.text(spec.get(own)));
    }
    return parts.join(", ");
}

QString percent_text(double fraction, Index rows) {
    if (std::isnan(fraction)) return "–";
    const int digits = rows > 1000 ? 2 : 1;
    // Rounding must not promise a perfect score where there are errors.
    return QString::number(fraction < 1 ? std::min(100 * fraction, 100 - std::pow(10, -digits)) : 100, 'f',
                           digits) +
           "%";
}

QString stage_text(const TrainingResult& training) {
    if (training.stage == Stage::vote) return "Finished";
    QString name = training.stage == Stage::anchors ? "Placing anchors" : "Learning weights";
    if (training.stage == Stage::metrics) name = "Learning metrics";
    return QString("%1, step %2").arg(name).arg(summary_at_work(training).last().iteration);
}

QString row_title(int id) {
    return to_qt(row_name(id));
}

}  // namespace plml
