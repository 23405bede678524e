#include "core/teach/samples.h"

#include "core/base/text.h"

#include <QFile>

// Outside any namespace, as Qt requires. Nothing else would link the resources of a static library.
static void load_course_resources() {
    Q_INIT_RESOURCE(plml_course);
}

namespace plml {

std::span<const Sample> samples() {
    static constexpr std::array all{
        Sample{"iris", "Iris (R. A. Fisher, E. Anderson)"}, Sample{"wine", "Wine (M. Forina et al.)"},
        Sample{"penguins", "Penguins (K. Gorman, Palmer Station LTER)"},
        Sample{"digits", "Handwritten Digits (E. Alpaydin, C. Kaynak)", ImageShape{8, 8}}};
    return all;
}

OpenRequest sample_request(std::string_view name) {
    for (const Sample& sample : samples()) {
        if (sample.name != name) continue;
        return {
            .path = sample.name,
            .content = std::make_shared<std::string>(built_in_file("samples/" + std::string(name) + ".csv")),

            .image = sample.image};
    }
    throw InputError("There is no sample " + in_quotes(name) + ".");
}

std::string built_in_file(const std::string& path) {
    load_course_resources();
    QFile file(":/" + QString::fromStdString(path));
    if (!file.open(QIODevice::ReadOnly)) throw std::logic_error(path + " is not built in.");
    return file.readAll().toStdString();
}

}  // namespace plml
