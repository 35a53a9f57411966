# What goes with a value in English Wikipedia's infoboxes. docs/profiles.md describes the keys.
fixes:
  words:
    roles: [CEO, chief executive, chief executive officer, managing director, chair, chairman, chairwoman, chairperson,
      president, director, general manager, manager, head coach, coach, mayor, governor, editor, editor-in-chief, rector,
      secretary general, captain]
    acting: [acting, interim, caretaker]
    losses: [loss, deficit, red, color, colour]
    changes: [increase, decrease, steady]
    seasons: [fall, autumn, spring, summer, winter, mid, early, late]
    plain: [a, according, an, and, area, as, at, borough, by, cdp, census, city, community, company, country, county, district,
      estimate, estimated, fiscal, for, had, has, have, in, is, it, its, land, municipality, of, "on", parish,
      park, per, received, recreation, recreational, s,
      school, state, states, the, there, to, total, town, township, u, united, university, us, village, was, were, with, year]
    refers: [this, that, these, those, of these, of those, of them, the figure, it was up, it was down]
    before_census: {as of the: as of, at the: in, in the: in, according to the: as of, per the: as of}

  # For every template.
  fields:
    population: &population
      is_number: true
      called: &people [population, people, residents, inhabitants, pop]
      drops: [population_rank, pop_rank]
      needs: [population_note, population_male, population_female, population_males, population_females]
      per:
        population_density_km2: &km2 [area_land_km2, area_total_km2, area_km2]
        population_density_sq_mi: &sq_mi [area_land_sq_mi, area_total_sq_mi, area_sq_mi]
        population_density: &any_area [area_land_km2, area_total_km2, area_km2, area, area_total, area_land_sq_mi,
          area_total_sq_mi, area_sq_mi]
        density: *any_area
        density_km2: *km2
        density_sq_mi: *sq_mi
    population_total: *population
    pop: *population
    population_density_km2: &density {drops: [population_density_rank]}
    population_density_sq_mi: *density
    population_est: {is_number: true, called: *people}
    population_estimate: {called: *people}
    population_census: {called: *people}
    revenue: {called: [revenue, revenues, sales, turnover]}
    num_employees: {called: [employees, employs, employed, people, staff]}
    students: &students
      called: &pupils [students, pupils, enrollment, enrolment, enrolled]
      needs: [undergrad, undergraduates, postgrad, postgraduates, doctoral, doctoral_students, other_students,
        other, ratio]
    enrollment: &enrollment
      called: *pupils
      needs: [ratio, grade1, grade5, grade6, grade9, grade12]
    enrolment: *enrollment
    undergrad: &part {needs: [students]}
    undergraduates: *part
    postgrad: *part
    postgraduates: *part
    doctoral: *part
    doctoral_students: *part
    academic_staff: &staff {needs: [total_staff]}
    administrative_staff: *staff
    total_staff: {needs: [academic_staff, administrative_staff]}
    teaching_staff: {needs: [ratio]}
    leader_name#: {drops: ["leader_party#"]}
    mayor: &mayor {drops: [party, mayor_party, partei, term, leader_term, mandat, elected]}
    bürgermeister: *mayor
    currentclub: &club {needs: [clubnumber, "years#"]}
    current_club: *club
    governor: {drops: [governor_party]}

  templates:
    infobox_settlement:
      population_total: &counted {dated_in: [population_as_of], cited_in: [population_footnotes]}
      leader_name#: {backed_by: [government_footnotes]}
      population_est: &estimated {is_number: true, dated_in: [pop_est_as_of], cited_in: [pop_est_footnotes]}
      population_urban: {is_number: true, dated_in: [population_as_of],
        cited_in: [population_urban_footnotes, population_footnotes]}
      population_rural: {is_number: true, dated_in: [population_as_of],
        cited_in: [population_rural_footnotes, population_footnotes]}
      population_metro: {is_number: true, dated_in: [population_as_of],
        cited_in: [population_metro_footnotes, population_footnotes]}
      population_blank#: {is_number: true, dated_in: [population_as_of], cited_in: [population_footnotes]}
    infobox_u.s._county:
      population_total: *counted
      population_est: *estimated
    infobox_u.s._state:
      "#pop":
        called: *people
        drops: [population_rank, poprank]
        per: {"#density": [area_land_km2, area_total_km2, landarea], "#densityus": [area_land_sq_mi, area_total_sq_mi, landareaus]}
    infobox_uk_place:
      population: {cited_in: [population_ref]}
    infobox_australian_place:
      pop: {dated_in: [pop_year], cited_in: [pop_footnotes], drops: [poprank]}
    infobox_russian_inhabited_locality:
      pop_latest: {is_number: true, dated_in: [pop_latest_date], cited_in: [pop_latest_ref]}
    infobox_country:
      population_estimate:
        dated_in: [population_estimate_year]
        drops: [population_estimate_rank]
        per: &densities {population_density_km2: [area_km2], population_density_sq_mi: [area_sq_mi]}
      population_census: {dated_in: [population_census_year], drops: [population_census_rank], per: *densities}
      gdp_ppp: {drops: [GDP_PPP_rank]}
      gdp_ppp_per_capita: {drops: [GDP_PPP_per_capita_rank]}
      gdp_nominal: {drops: [GDP_nominal_rank]}
      gdp_nominal_per_capita: {drops: [GDP_nominal_per_capita_rank]}
      hdi: {called: [hdi, development], is_number: true, decimals: 3, dated_in: [HDI_year], cited_in: [HDI_ref], drops: [HDI_rank, HDI_change]}
      gini: {called: [gini], is_number: true, decimals: 1, dated_in: [Gini_year], cited_in: [Gini_ref], drops: [Gini_rank, Gini_change]}
    infobox_company:
      revenue: &accounts {backed_by: [footnotes]}
      operating_income: *accounts
      net_income: *accounts
      assets: *accounts
      equity: *accounts
      total_assets: *accounts
      total_equity: *accounts
      num_employees: *accounts
    infobox_protected_area:
      visitation_num: {called: [visitors, visits, visited], dated_in: [visitation_year], cited_in: [visitation_ref]}
    infobox_museum:
      visitors: {needs: [visitors_rank]}
    infobox_station:
      passengers: {drops: [pass_percent, pass_rank]}
