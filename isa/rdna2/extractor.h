#pragma once

#include "isa/rdna2/listing.h"
#include "isa/rdna2/reader.h"

namespace halfwave::rdna2 {

// One kernel of a listing, followed by the functions that it refers to, with every instruction checked and
// every label resolved.
Program ExtractProgram(Listing listing, std::shared_ptr<const Source> source, const ReadOptions& options);

}  // namespace halfwave::rdna2
