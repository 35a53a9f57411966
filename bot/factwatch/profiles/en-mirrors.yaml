# Where English articles repeat their infoboxes. docs/profiles.md describes the keys.
mirrors:
  facts:
    birth:
      fields: [birth_date, date_of_birth, born, year_of_birth]
      firm: true
      private: true
      property: P569
      metadata: [DATE OF BIRTH]
      category: ["# births"]
      first_sentence: ["(born #)", "(b #)", "(# –", "(born # –", "(on #)", "born on #"]
      sentence: ["born … #"]
      argument: [death_date, date_of_death, died]
      unless: [some sources, other sources, sources differ, sources give, disputed, erroneously, incorrectly]
    unmarked_birth:
      fields: [birth_date, date_of_birth, born]
      first_sentence: ["(#)"]
    death:
      fields: [death_date, date_of_death, died, year_of_death]
      firm: true
      overnight: true
      property: P570
      metadata: [DATE OF DEATH]
      category: ["# deaths"]
      first_sentence: ["– #)", "– died #)", "(died #)", "(d #)"]
      sentence: ["died … #"]
      unless: [some sources, other sources, sources differ, sources give, disputed, erroneously, incorrectly, declared dead, disappeared]
    release:
      fields: [released, release_date]
      property: P577
      category: ["# films", "# albums", "# debut albums", "# live albums", "# compilation albums", "# EPs", "# singles", "# video games", "# novels", "# books"]
      first_sentence: ["is a #", "released on #"]
      unless: [festival, premiere, screened, preview, originally, reissue, re-release, rerelease, serial, promotional]
    broadcast:
      fields: [first_aired, airdate]
      category: ["# … debuts", "# television episodes"]
      unless: [pilot, preview, originally, revival, revived]
    last_broadcast:
      fields: [last_aired]
      category: ["# … endings"]
      unless: [unaired, special, revival, revived]
    founding:
      fields: [founded, foundation, established, formation]
      property: P571
      category: ["… established in #", "# establishments …"]
      first_sentence: ["founded in #", "established in #"]
      unless: &earlier [predecessor, originally, formerly, renamed, merger, merged, traces, origins, roots, refounded, re-established,
                        began operat, began broadcasting, signed on, first season]
    forming:
      fields: [years_active]
      category: ["Musical groups established in #", "# establishments …"]
      first_sentence: ["formed … #", "founded … #"]
      sentence: ["formed … #", "founded … #"]
      loose: true
      unless: *earlier
    population:
      fields: [population_total, population, pop, population_estimate]
      aspect: dated_figure
      sentence: ["population of #", "population was #", "population is #", "population at #", "estimate of #", "# residents", "# inhabitants"]
      words: [a, according, an, as, at, borough, bureau, by, cdp, census, city, community, estimate, estimated,
              estimates, had, has, in, inhabitants, is, it, its, latest, living, of, official, "on", people, per,
              placed, population, recorded, reported, residents, s, states, the, to, total, town, township, u,
              though, put, country, republic, commonwealth, united, us, village, was, with]
  ratios:
    density_km2:
      fields: [population_density_km2, density_km2]
      divides: &inhabitants [population_total, population, pop, population_city, population_estimate, population_census,
        population_est, population_urban, population_metro]
      per: [area_total_km2, area_km2, area_land_km2, area_urban_km2, area_metro_km2]
      less: &water [percent_water, area_water_percent]
    density_sq_mi:
      fields: [population_density_sq_mi, density_sq_mi]
      divides: *inhabitants
      per: [area_total_sq_mi, area_sq_mi, area_land_sq_mi, area_urban_sq_mi, area_metro_sq_mi]
      less: *water
  totals:
    appearances: {fields: [totalcaps], adds: [caps#], one_for_each: [clubs#]}
    goals: {fields: [totalgoals], adds: [goals#], one_for_each: [clubs#]}
  counts: [num_seasons, num_series]
  counted: [season, series]
  running: [last_aired]
  members: [current_members]
  past_members: [past_members, former_members]
  birth_names: [birth_name, birthname]
  spouses: [spouse, spouses]
  teams: [currentclub, currentteam, current_team, team]
  descriptions: [short description]
  never: [burial_date, date_of_burial, buried, burial, baptised, baptism_date, date_of_baptism, funeral_date]
  lifelong: [spouse, spouses, partner, party, other_party, employer, occupation, teams, team, residence, citizenship, allegiance]
  # A term is open while its first field is filled and its second is not.
  terms:
    term_start#: term_end#
    termstart#: termend#
  candidacies: [nominee#, candidate#]
  # In a holder's own infobox: the field that names a post, and the field that says when it was held.
  posts:
    office#: term_start#
    title#: term_start#
    order#: term_start#
    managerclubs#: manageryears#
    coach_team#: coach_years#
  # The field that says which post a holder has.
  titles:
    leader_name#: leader_title#
    leader#: leader_type#
    manager: mgrtitle
    chairman: chrtitle
