#pragma once

#include "isa/cypress/packing/bundle_builder.h"
#include "isa/enum_array.h"

namespace halfwave::cypress {

using Vacancies = EnumArray<Vacancy, uint8_t>;

// Why the empty slots of each bundle of an ALU clause are empty. A slot is blamed on the first later
// operation of the clause whose operands are ready, and on dependency if there is none.
std::vector<Vacancies> ExplainVacancies(const Control& clause);

}  // namespace halfwave::cypress
