"""Reader studies: campaigns that measure how well people understand each version of a passage."""
