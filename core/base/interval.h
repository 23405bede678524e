#pragma once

namespace plml {

struct Interval {
    double low = 0;
    double high = 0;

    double length() const { return high - low; }
    bool holds(double value) const { return value >= low && value <= high; }
};

}  // namespace plml
