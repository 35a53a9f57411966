# English Wikipedia's infoboxes. docs/profiles.md describes the keys.
# Names are in lower case with "_" for spaces and hyphens, and lists are always written as lists.

# For every template, named below or not.
common:
  dies: [death_date, deathdate, date_of_death, dateofdeath, died, death, yearofdeath, death_place, deathplace]
  ends: [defunct, fate, dissolved, dissolution, disbanded, abolished, date_abolished, extinct, extinct_date,
    extinction, closed, date_closed, closing_date, closed_date, close_date, demolished, demolition_date,
    date_demolished, ceased, ceased_publication, ceased_operation, ended_operation, folded, year_end, date_end]
  status: [status, current_status, functional_status]
  spans: [years_active, yearsactive]
  country: [country, subdivision_name, pushpin_map]
  named_by: [name, official_name, company_name, school_name]
  fields:
    birth_date: &static {varies: false}
    birthdate: *static
    birth_place: *static
    death_date: *static
    death_place: *static
    founded: *static
    foundation: *static
    established: *static
    formation: *static
    opened: *static
    released: *static
    release_date: *static
    coordinates: *static
    term_start#: *static
    height: &undated {keeps: 0}
    weight: *undated
    construction_cost: &record {varies: false, record: true}
    cost: *record
    unit_cost: *record
    record_attendance: *record

    population: &population
      dated_by: [population_as_of, population_date, population_year, pop_year, popyear, pop_date, popdate]
      references: [population_footnotes, population_ref]
      keeps: 10
      census: true
      property: P1082
    population_total: *population
    population_city: *population
    pop: *population
    revenue: &revenue {dated_by: [revenue_year], keeps: 1, property: P2139}
    turnover: {keeps: 1, group: revenue}
    operating_income: {dated_by: [income_year], keeps: 1, group: revenue, property: P3362}
    net_income: {dated_by: [net_income_year], keeps: 1, group: revenue, property: P2295}
    profit: {dated_by: [profit_year], keeps: 1, group: revenue, property: P2295}
    assets: &assets {dated_by: [assets_year], keeps: 1, group: revenue, property: P2403}
    equity: &equity {dated_by: [equity_year], keeps: 1, group: revenue, property: P2137}
    aum: {keeps: 1, group: revenue, property: P4103}
    market_cap: {keeps: 1, group: revenue, property: P2226}
    endowment: {dated_by: [endowment_year], keeps: 1, property: P6589}
    num_employees: &employees {dated_by: [num_employees_year], keeps: 1, property: P1128}
    employees: *employees
    num_staff: {dated_by: [num_staff_year], keeps: 1, property: P1128}
    membership: &members {dated_by: [membership_year], keeps: 2, property: P2124}
    num_members: {dated_by: [num_members_year], keeps: 2, property: P2124}
    students: &students {dated_by: [students_as_of], keeps: 1, property: P2196}
    enrollment: &enrollment {dated_by: [enrollment_as_of, enrolment_as_of], keeps: 1, property: P2196}
    enrolment: *enrollment
    visitors: &visitors {dated_by: [visitors_year], keeps: 1, property: P1174}
    annual_visitors: *visitors
    visitation_num: {dated_by: [visitation_year], references: [visitation_ref], keeps: 1, property: P1174}
    ridership: {keeps: 1}
    annual_ridership: {keeps: 1, group: ridership, property: P3872}
    daily_ridership: {keeps: 1, group: ridership, property: P1373}
    circulation: {dated_by: [circulation_date, circulation_year], references: [circulation_ref], keeps: 1}
    subscribers: {dated_by: [subscriber_date, stats_update], keeps: 1}
    net_worth: &worth {keeps: 1, property: P2218}
    networth: *worth

templates:
  # Places
  infobox_settlement:
    aliases: [infobox_city, infobox_town, infobox_village, infobox_district, infobox_municipality,
      infobox_province, infobox_region, infobox_place]
    country: [subdivision_name, subdivision_name1, pushpin_map, coordinates_region]
    fields:
      population_total: &counted {dated_by: [population_as_of], references: [population_footnotes],
        estimated_in: [population_est]}
      population_est: &estimated {dated_by: [pop_est_as_of], references: [pop_est_footnotes], keeps: 10,
        census: true, group: population_total}
      population_urban: &wider {keeps: 0}
      population_metro: *wider
      leader_name#: &holder {holder: true}
      leader_name: {holder: true, property: P6, role: [mayor, governor, premier, chief minister, president,
        first selectman, supervisor, reeve, alcalde, burgomaster, bürgermeister, chief executive]}
      established_date#: *static
      elevation_m: *static
      elevation_ft: *static
  infobox_uk_place:
    located: GB
    fields:
      population: {dated_by: [population_ref]}
  infobox_scottish_island:
    located: GB
  infobox_australian_place:
    located: AU
    fields:
      pop: {dated_by: [pop_year, pop_footnotes], references: [pop_footnotes]}
      mayor: &mayor {holder: true, property: P6}
  infobox_french_commune:
    located: FR
    fields: {mayor: *mayor}
  infobox_german_place:
    aliases: [infobox_german_location]
    located: DE
    fields: {mayor: *mayor, bürgermeister: *mayor}
  infobox_italian_comune:
    aliases: [infobox_cityit]
    located: IT
    fields: {mayor: *mayor}
  infobox_turkey_place:
    located: TR
  infobox_swiss_town:
    aliases: [infobox_switzerland_municipality]
    located: CH
  infobox_israel_village:
    aliases: [infobox_israel_municipality, infobox_kibbutz]
    located: IL
  infobox_city_japan:
    located: JP
  infobox_indian_jurisdiction:
    located: IN
  infobox_russian_inhabited_locality:
    aliases: [infobox_russian_city]
    located: RU
    fields:
      pop_latest: {dated_by: [pop_latest_date], references: [pop_latest_ref], keeps: 10, census: true}
      pop_#census: *record
      leader_name: *mayor
  infobox_u.s._county:
    aliases: [infobox_us_county]
    located: US
    fields:
      pop: {dated_by: [census_estimate_yr, census_yr]}
      population_total: *counted
      population_est: *estimated
  infobox_u.s._state:
    aliases: [infobox_us_state]
    located: US
    fields: {governor: *mayor, lieutenant_governor: *holder, "#pop": {dated_by: [population_as_of]}}
  infobox_islands:
    aliases: [infobox_island]
  infobox_country:
    aliases: [infobox_country_or_territory, infobox_geopolitical_organization, infobox_dependency]
    country: [common_name, conventional_long_name, name]
    spans: [life_span]
    fields:
      population_estimate: {dated_by: [population_estimate_year], keeps: 1, property: P1082}
      population_census: {dated_by: [population_census_year], keeps: 10, census: true}
      gdp_ppp: {dated_by: [gdp_ppp_year], keeps: 1, property: P4010}
      gdp_ppp_per_capita: {dated_by: [gdp_ppp_year], keeps: 1, group: gdp_ppp, property: P2299}
      gdp_nominal: {dated_by: [gdp_nominal_year], keeps: 1, group: gdp_ppp, property: P2131}
      gdp_nominal_per_capita: {dated_by: [gdp_nominal_year], keeps: 1, group: gdp_ppp, property: P2132}
      hdi: {dated_by: [hdi_year], references: [hdi_ref], keeps: 3, property: P1081}
      gini: {dated_by: [gini_year], references: [gini_ref], keeps: 10, property: P1125}
      leader_name#: *holder
      leader_name1: {property: P35, role: [president, monarch, king, queen, emperor, emir, sultan, prince,
        grand duke, sovereign, head of state]}
      established_date#: *static
      stat_pop#: *record
      stat_area#: *record
  infobox_former_country:
    aliases: [infobox_former_subdivision, infobox_historic_subdivision]
    ended: true
  infobox_ancient_site:
    ended: true
  infobox_economy:
    fields:
      gdp: {keeps: 1}
      growth: &economy {keeps: 1, group: gdp}
      per_capita: *economy
      inflation: *economy
      unemployment: *economy
      exports: *economy
      imports: *economy
      debt: *economy
      revenue: *economy
      expenses: *economy
      labor: *economy
      reserves: *economy
      fdi: *economy
      gross_external_debt: *economy
  infobox_protected_area:
    aliases: [infobox_park]
  infobox_language:
    fields:
      speakers: {dated_by: [date], references: [ref], keeps: 20, property: P1098}
  infobox_ethnic_group:
    fields: {population: *undated, pop: *undated, pop#: *undated, poptime: *undated}

  # Organisations
  infobox_company:
    aliases: [infobox_dot_com_company, infobox_dotcom_company, infobox_co_operative, infobox_corporation]
    ends: [successor, successors]
    fields:
      total_assets: *assets
      total_equity: *equity
      number_of_employees: *employees
      num_locations: &locations {dated_by: [num_locations_year], keeps: 1, group: num_employees}
      locations: *locations
      production: {dated_by: [production_year], keeps: 1, group: revenue}
      members: {dated_by: [members_year], keeps: 2, property: P2124}
      key_people: &executive
        {holder: true, property: P169, role: [ceo, c.e.o., chief executive, chief executive officer]}
      parent: {holder: true, property: P749}
  infobox_defunct_company:
    ended: true
  infobox_airline:
    fields:
      fleet_size: {keeps: 1}
      destinations: {keeps: 1, group: fleet_size}
      key_people: *executive
  infobox_organization:
    aliases: [infobox_organisation, infobox_non_profit, infobox_union]
    ends: [merged, merged_into]
    fields:
      budget: {dated_by: [budget_year], keeps: 1, group: revenue, property: P2769}
      expenses: {dated_by: [expenses_year], keeps: 1, group: revenue}
      staff: {dated_by: [staff_year], keeps: 1, property: P1128}
      num_volunteers: {dated_by: [num_volunteers_year], keeps: 2, group: num_staff}
      members: *members
      leader_name#: *holder
  infobox_government_agency:
    aliases: [infobox_govt_agency]
    ends: [superseding#]
    fields:
      budget: {keeps: 1, property: P2769}
      minister#_name: *holder
      chief#_name: *holder
  infobox_political_party:
    aliases: [infobox_american_political_party, infobox_australian_political_party,
      infobox_british_political_party, infobox_indian_political_party]
    ends: [merged, banned]
    fields:
      leader: &chair {holder: true, property: P488}
      chairman: *chair
      chairperson: *chair
      president: *chair
      leader#_name: *holder
  infobox_election:
    fields:
      ongoing: {upcoming: true, only_if: ["yes"], dated_by: [election_date]}
  infobox_legislature:
    aliases: [infobox_parliament]
    ends: [succeeded_by]
    fields:
      next_election#: {upcoming: true}
      last_election#: {keeps: 0}
      leader#: *holder
      members: {property: P1342}
  infobox_christian_denomination:
    ends: [merged_into]
    fields: {members: *members, congregations: {keeps: 2, group: members}}
  infobox_worldscouting:
    fields: {members: *members}
  infobox_fraternity:
    fields: {members: *members, lifetime: {keeps: 2, group: members}, chapters: {keeps: 2, group: members}}
  infobox_space_agency:
    fields: {budget: {keeps: 1, property: P2769}}
  infobox_cemetery:
    fields: {graves: {keeps: 4}, interments: {keeps: 4, group: graves}}
  infobox_road_race:
    fields: {registration: {keeps: 1}, participants: {keeps: 1, group: registration}}
  infobox_convention:
    aliases: [infobox_anime_convention, infobox_recurring_event]
    ends: [last]
    fields: {attendance: {keeps: 1}}
  infobox_university:
    aliases: [infobox_college]
    spans: [active]
    fields:
      undergrad: &studying {keeps: 1, group: students}
      student_body: *studying
      postgrad: *studying
      doctoral: *studying
      faculty: *studying
      academic_staff: *studying
      administrative_staff: *studying
      total_staff: *studying
      staff: *studying
      budget: {keeps: 1, group: endowment, property: P2769}
      president: *holder
      chancellor: *holder
      vice_chancellor: *holder
      provost: *holder
      rector: {holder: true, property: P1075}
  infobox_us_university_ranking:
    fields:
      usnwr_nu: &league_table {keeps: 0.75, group: usnwr_nu}
      usnwr_la: *league_table
      usnwr_reg: *league_table
      usnwr_w: *league_table
      forbes: *league_table
      wamo_nu: *league_table
      wamo_la: *league_table
      wamo_mu: *league_table
      wsj_nu: *league_table
      the_wsj: *league_table
      arwu_n: *league_table
      arwu_w: {keeps: 0.75, group: usnwr_nu, dated_by: [arwu_w_year]}
      qs_w: {keeps: 0.75, group: usnwr_nu, dated_by: [qs_w_year]}
      thes_w: *league_table
      the_w: {keeps: 0.75, group: usnwr_nu, dated_by: [the_w_year]}
  infobox_uk_university_rankings:
    aliases: [infobox_university_rankings]
    like: infobox_us_university_ranking
    fields: {the_guardian: *league_table, complete: *league_table, times/sunday_times: *league_table}
  infobox_business_school_rankings:
    aliases: [infobox_business_school_ranking]
    like: infobox_us_university_ranking
    fields: {ft: *league_table, bwg: *league_table, bwu: *league_table, usnwrg: *league_table, usnwru: *league_table}
  infobox_school:
    aliases: [infobox_secondary_school, infobox_high_school, infobox_uk_school, infobox_private_school,
      infobox_aust_school_private, infobox_education_in_the_united_states, infobox_education_in_canada]
    fields:
      students: {dated_by: [enrollment_as_of], group: enrollment}
      teaching_staff: &teaching {keeps: 1, group: enrollment}
      faculty: *teaching
      staff: *teaching
      tuition: &tuition {keeps: 1}
      annual_tuition: *tuition
      principal: *holder
      head: *holder
  infobox_school_district:
    fields:
      teachers: *studying
      staff: *studying
      budget: {keeps: 1, property: P2769}
      superintendent: *holder
  infobox_hospital:
    fields:
      beds: {keeps: 4, property: P6801}
  infobox_museum:
    fields:
      director: &director {holder: true, property: P1037}
  infobox_library:
    fields:
      collection_size: {keeps: 2}
      annual_circulation: {keeps: 1}
      members: *members
      director: *director
  infobox_zoo:
    fields:
      num_animals: {keeps: 2}

  # Media and products
  infobox_newspaper:
    fields:
      editor: &chief_editor {holder: true, property: P5769}
      chief_editor: *chief_editor
  infobox_magazine:
    ends: [finaldate, lastdate]
    fields:
      total_circulation: {dated_by: [circulation_year], keeps: 1}
      editor: &editor {holder: true, property: P98}
  infobox_journal:
    spans: [history]
    fields:
      impact: {dated_by: [impact_year], keeps: 2}
      editor: *editor
  infobox_television:
    aliases: [infobox_tv_show, infobox_television_show]
    ends: [last_aired]
    fields:
      num_episodes: {keeps: 1, active: [last_aired], property: P1113}
      num_seasons: {property: P2437}
      first_aired: *static
  infobox_radio_station:
    ends: [last_airdate]
    fields:
      share: {dated_by: [share_as_of], references: [share_source], keeps: 1}
  infobox_software:
    aliases: [infobox_web_browser, infobox_os, infobox_programming_language]
    ends: [discontinued]
    status: [working_state]
    fields:
      latest_release_version: {dated_by: [latest_release_date], keeps: 4, property: P348}
      latest_preview_version: {dated_by: [latest_preview_date], keeps: 4, group: latest_release_version}
      latest_release_date: *undated
  infobox_website:
    fields:
      users: {keeps: 1}
      num_users: {keeps: 1}
      alexa: *undated
  infobox_information_appliance:
    aliases: [infobox_cvg_system, infobox_vg_system, infobox_computing_device]
    ends: [discontinued]
    spans: [lifespan]
    fields:
      unitssold: &sold {keeps: 1}
      units_sold: *sold
  infobox_aircraft_type:
    aliases: [infobox_aircraft]
    ends: [retired]
    spans: [produced]
    fields:
      number_built: {keeps: 2, active: [produced]}
  infobox_currency:
    ends: [obsolete, replaced_by_currency]
    fields:
      inflation_rate: {dated_by: [inflation_source_date], keeps: 1}
  infobox_film:
    fields: {budget: *static, gross: *undated, runtime: *static}

  # Transport and buildings
  infobox_airport:
    fields:
      stat#_data: {dated_by: [stat_year], references: [footnotes], keeps: 1, group: stat1_data}
  infobox_station:
    aliases: [infobox_railway_station, infobox_train_station]
    fields:
      passengers: {dated_by: [pass_year], keeps: 1}
  infobox_public_transit:
    aliases: [infobox_bus_transit, infobox_water_transit]
    fields: {chief_executive: {holder: true, property: P169}}
  infobox_rail_line:
    ends: [close]
  infobox_rail_service:
    ends: [last]
  infobox_bridge:
    ends: [collapsed]
    fields:
      traffic: {keeps: 4}
  infobox_building:
    aliases: [infobox_skyscraper]
    ends: [destruction_date]
    fields:
      est_completion: {upcoming: true}
  infobox_venue:
    aliases: [infobox_stadium]
    fields:
      capacity: &capacity {keeps: 0, property: P1083}
      seating_capacity: *capacity
      tenants: *holder

  # Teams and leagues
  infobox_football_club:
    fields:
      season: {stamp: true, keeps: 1}
      current: {stamp: true, keeps: 1, group: season}
      position: {dated_by: [season]}
      manager: &coach {holder: true, property: P286}
      coach: *coach
      chairman: *chair
      league: {holder: true, property: P118}
      ground: {holder: true, property: P115}
      capacity: *capacity
  infobox_national_football_team:
    fields:
      fifa_rank: &ranking {keeps: 0.75}
      elo_rank: {keeps: 0.75, group: fifa_rank}
      fifa_max: *record
      fifa_min: *record
      elo_max: *record
      elo_min: *record
      coach: *coach
      captain: *holder
  infobox_football_league:
    fields:
      champions: {dated_by: [season], keeps: 1}
      current: {stamp: true, keeps: 1, group: champions}
  infobox_sports_league:
    fields:
      current_season: {stamp: true, keeps: 1}
      commissioner: *holder

  # People
  infobox_person:
    aliases: [infobox_biography, infobox_actor, infobox_celebrity]
    fields: {net_worth: *undated, networth: *undated}  # the template no longer shows it
  infobox_social_media_personality:
    aliases: [infobox_youtube_personality]
    fields:
      views: {dated_by: [view_date, stats_update], keeps: 1, group: subscribers}
  infobox_officeholder:
    aliases: [infobox_politician, infobox_president, infobox_prime_minister, infobox_governor, infobox_senator,
      infobox_congressman, infobox_mp, infobox_mayor, infobox_minister, infobox_judge, infobox_ambassador,
      infobox_state_senator, infobox_state_representative, infobox_vice_president, infobox_chancellor,
      infobox_indian_politician]
    fields:
      term_end#: *undated
      # The term is then shown as "Assuming office".
      succeeding#: {upcoming: true, dated_by: [term_start#], settled_by: [term_end#]}
      party: {holder: true, property: P102}
  infobox_musical_artist:
    aliases: [infobox_band, infobox_musician]
    fields: {current_members: {keeps: 0}, label: {keeps: 0}}
  infobox_football_biography:
    aliases: [infobox_football_biography_2, football_player_infobox, infobox_footballer]
    fields:
      club_update: &club_update {stamp: true, covers: Club appearances, keeps: 0.75, active: [years#], group: club_update}
      pcupdate: *club_update
      nationalteam_update: *undated
      ntupdate: *undated
      caps#: &caps {dated_by: [club_update, pcupdate]}
      goals#: *caps
      nationalcaps#: &national_caps {dated_by: [nationalteam_update, ntupdate]}
      nationalgoals#: *national_caps
      currentclub: &team {holder: true, property: P54}
  infobox_field_hockey_player:
    like: infobox_football_biography
    fields:
      nationalteam_update: &team_update
        {stamp: true, covers: International appearances, keeps: 0.75, active: [nationalyears#], group: club_update}
      ntupdate: *team_update
  infobox_rugby_biography:
    aliases: [infobox_rugby_union_biography, infobox_rugby_league_biography]
    fields:
      clubupdate: &rugby_update
        {stamp: true, covers: Club appearances, keeps: 0.75, active: [years#, clubyears#, ru_clubyears, currentclub], group: clubupdate}
      ru_clubupdate: *rugby_update
      updated: *rugby_update
      repupdate: &rugby_team_update
        {stamp: true, covers: International appearances, keeps: 0.75, active: [repyears#, ru_nationalyears], group: clubupdate}
      ru_ntupdate: *rugby_team_update
      currentclub: *team
  infobox_cricketer:
    aliases: [infobox_cricketer_biography]
    fields:
      date: &cricket_update {stamp: true, covers: Career statistics, keeps: 0.75, active: [year#], group: date}
      year: *cricket_update
  infobox_baseball_biography:
    aliases: [infobox_mlb_player, infobox_baseball_player, infobox_npb_player]
    fields:
      statyear: {stamp: true, covers: Career statistics, keeps: 1, active: [teams]}
      team: *team
  infobox_nfl_biography:
    aliases: [infobox_nfl_player, infobox_nflactive, infobox_gridiron_football_biography]
    fields:
      statseason: {stamp: true, covers: Career statistics, keeps: 1.25, active: [pastteams, teams]}
      currentteam: *team
      current_team: *team
  infobox_basketball_biography:
    aliases: [infobox_nba_biography, infobox_nba_player, infobox_wnba_player, infobox_basketball_player]
    fields: {team: *team}
  infobox_ice_hockey_biography:
    aliases: [infobox_ice_hockey_player]
    ends: [career_end]
    fields: {team: *team}
  infobox_afl_biography:
    fields:
      statsend: &afl_update {stamp: true, covers: Games and goals, keeps: 1, active: [years#]}
      statsenddate: *afl_update
  infobox_tennis_biography:
    aliases: [infobox_tennis_player]
    ends: [retired]
    fields:
      currentsinglesranking: {dated_by: [updated], keeps: 0.75}
      currentdoublesranking: {dated_by: [updated], keeps: 0.75, group: currentsinglesranking}
      highestsinglesranking: *record
      highestdoublesranking: *record
      careerprizemoney: {dated_by: [updated]}
      coach: *coach
  infobox_table_tennis_player:
    fields: {crank: *ranking, hrank: *record, club: *team}
  infobox_badminton_player:
    ends: [retired]
    fields:
      current_ranking: {dated_by: [date_of_current_ranking], keeps: 0.75}
      highest_ranking: *record
  infobox_chess_biography:
    aliases: [infobox_chess_player]
    fields:
      rating: {keeps: 0.75, property: P1087}
      ranking: {keeps: 0.75, group: rating}
      peakrating: *record
      peakranking: *record
  infobox_golfer:
    ends: [retired]
    fields: {prowins: {keeps: 0}, yearpro: *static}
  infobox_cyclist:
    fields:
      updated: {stamp: true, covers: Teams and wins, keeps: 1, active: [proyears#]}
      currentteam: *team
  infobox_martial_artist:
    fields:
      updated: {stamp: true, covers: Wins and losses, keeps: 1, active: [years_active]}
  infobox_sportsperson:
    aliases: [infobox_athlete]
    ends: [retired]
    fields: {pb: *record, highestranking: *record, worldranking: *ranking}

# What shows that a subject is no person; languages/en.toml has the words. A template is named as its family
# is, with spaces. Those for bands, teams, organisations, characters, crimes, court cases, accidents, elections
# and contests are left out, since their articles can be about a few people.
things:
  templates: [
    # Places
    infobox settlement, "* place", infobox french commune, infobox italian comune,
    infobox indian jurisdiction, infobox russian inhabited locality, "* municipality", infobox u.s. county,
    infobox u.s. state, infobox country, infobox former country, infobox islands, infobox river, infobox lake,
    infobox sea, infobox body of water, infobox mountain, infobox mountain range, infobox glacier,
    infobox protected area, infobox ancient site, infobox historic site, infobox world heritage site,
    infobox nrhp, infobox cemetery,
    # Buildings and transport
    infobox building, infobox historic building, infobox religious building, infobox church,
    infobox monastery, infobox military structure, infobox military installation, infobox venue,
    infobox hotel, infobox lighthouse, infobox windmill, infobox dam, infobox bridge, infobox tunnel,
    infobox canal, infobox mine, infobox monument, infobox amusement park, infobox roller coaster,
    infobox road, "* road", infobox street, infobox airport, infobox station, "* station", infobox rail line,
    infobox rail service, infobox public transit, "infobox ship *", infobox aircraft type,
    infobox aircraft begin, infobox automobile, infobox locomotive, infobox rocket, infobox weapon,
    # Companies and institutions
    infobox company, infobox defunct company, infobox airline, infobox brewery, infobox restaurant,
    infobox university, infobox school, infobox school district, infobox hospital, infobox museum,
    infobox library, infobox zoo, infobox government agency, infobox legislature,
    # Works and products
    infobox film, infobox television film, infobox television, infobox television season, "* episode",
    infobox album, infobox single, infobox song, infobox musical, infobox musical composition, infobox opera,
    infobox play, infobox book, infobox book series, infobox artwork, infobox painting, infobox newspaper,
    infobox magazine, infobox journal, infobox video game, infobox vg, infobox cvg, infobox software,
    infobox information appliance, infobox currency, infobox coin, infobox prepared food, infobox food,
    infobox beverage,
    # Nature and language
    "*taxobox", "*speciesbox", infobox planet, infobox mineral, infobox disease, infobox medical condition,
    infobox anatomy, infobox hurricane, infobox language,
  ]
  fields: [population_total, population_as_of, area_total_km2, area_total_sq_mi, area_km2, elevation_m,
    elevation_ft, postal_code, iata, icao, traded_as, isin, num_employees, floor_count]

# The years of national censuses. `keeps` is for countries that publish figures for their places in between.
countries:
  af: {censuses: [1979]}
  al: {censuses: [2001, 2011, 2023]}
  am: {censuses: [2001, 2011, 2022]}
  ar: {censuses: [2001, 2010, 2022]}
  at: {censuses: [2001, 2011, 2021], keeps: 4}
  au:
    censuses: [2001, 2006, 2011, 2016, 2021, 2026]
    names: [New South Wales, Queensland, South Australia, Western Australia, Tasmania]
  az: {censuses: [1999, 2009, 2019]}
  ba: {censuses: [1991, 2013], names: [Bosnia and Herzegovina]}
  bd: {censuses: [2001, 2011, 2022]}
  be: {censuses: [2001, 2011, 2021], keeps: 4}
  bf: {censuses: [2006, 2019]}
  bg: {censuses: [2001, 2011, 2021]}
  bo: {censuses: [2001, 2012, 2024]}
  br: {censuses: [2000, 2010, 2022], keeps: 4}
  by: {censuses: [1999, 2009, 2019]}
  ca:
    censuses: [2001, 2006, 2011, 2016, 2021, 2026]
    names: [Alberta, British Columbia, Manitoba, New Brunswick, Nova Scotia, Ontario, Quebec, Saskatchewan]
  cd: {censuses: [1984], names: [Democratic Republic of the Congo, DR Congo]}
  ch: {censuses: [2000], keeps: 4}
  cl: {censuses: [2002, 2017, 2024]}
  cm: {censuses: [2005]}
  cn: {censuses: [2000, 2010, 2020], names: [People's Republic of China]}
  co: {censuses: [2005, 2018]}
  cz: {censuses: [2001, 2011, 2021], keeps: 4, names: [Czech Republic]}
  de: {censuses: [2011, 2022], keeps: 4}
  dk: {keeps: 4}
  dz: {censuses: [1998, 2008]}
  ec: {censuses: [2001, 2010, 2022]}
  ee: {censuses: [2000, 2011, 2021]}
  eg: {censuses: [1996, 2006, 2017]}
  es: {censuses: [2001, 2011, 2021], keeps: 4}
  et: {censuses: [1994, 2007]}
  fi: {keeps: 4}
  fr: {keeps: 6}
  gb:
    censuses: [2001, 2011, 2021]
    names: [UK, England, Scotland, Wales, Northern Ireland, Great Britain]
  gh: {censuses: [2000, 2010, 2021]}
  gr: {censuses: [2001, 2011, 2021]}
  hr: {censuses: [2001, 2011, 2021]}
  hu: {censuses: [2001, 2011, 2022], keeps: 4}
  id: {censuses: [2000, 2010, 2020]}
  ie: {censuses: [2002, 2006, 2011, 2016, 2022], names: [Republic of Ireland]}
  il: {censuses: [1995, 2008, 2022], keeps: 4}
  in: {censuses: [1991, 2001, 2011], names: [Republic of India]}
  iq: {censuses: [1997, 2024]}
  ir: {censuses: [2006, 2011, 2016]}
  it: {censuses: [2001, 2011, 2021], keeps: 4}
  jp: {censuses: [2000, 2005, 2010, 2015, 2020, 2025], keeps: 4}
  ke: {censuses: [1999, 2009, 2019]}
  kr: {censuses: [2000, 2005, 2010, 2015, 2020, 2025], keeps: 4}
  kz: {censuses: [1999, 2009, 2021]}
  lb: {censuses: [1932]}
  lk: {censuses: [2001, 2012, 2024]}
  lt: {censuses: [2001, 2011, 2021]}
  lv: {censuses: [2000, 2011, 2021]}
  ma: {censuses: [2004, 2014, 2024]}
  md: {censuses: [2004, 2014, 2024]}
  me: {censuses: [2003, 2011, 2023]}
  mk: {censuses: [2002, 2021], names: [Republic of Macedonia]}
  ml: {censuses: [1998, 2009, 2022]}
  mm: {censuses: [1983, 2014, 2024], names: [Myanmar, Burma]}
  mx: {censuses: [2000, 2005, 2010, 2020]}
  my: {censuses: [2000, 2010, 2020]}
  ng: {censuses: [1991, 2006]}
  nl: {keeps: 4}
  "no": {keeps: 4}
  np: {censuses: [2001, 2011, 2021]}
  nz: {censuses: [2001, 2006, 2013, 2018, 2023]}
  pe: {censuses: [2007, 2017, 2025]}
  ph: {censuses: [2000, 2007, 2010, 2015, 2020, 2024]}
  pk: {censuses: [1998, 2017, 2023]}
  pl: {censuses: [2002, 2011, 2021]}
  ps: {censuses: [1997, 2007, 2017], names: [Palestine, State of Palestine]}
  pt: {censuses: [2001, 2011, 2021]}
  ro: {censuses: [2002, 2011, 2021]}
  rs: {censuses: [2002, 2011, 2022]}
  ru: {censuses: [2002, 2010, 2021]}
  sa: {censuses: [2004, 2010, 2022]}
  sd: {censuses: [2008]}
  se: {keeps: 4}
  si: {censuses: [2002, 2011, 2021], keeps: 4}
  sk: {censuses: [2001, 2011, 2021], keeps: 4}
  sn: {censuses: [2002, 2013, 2023]}
  sy: {censuses: [2004]}
  tn: {censuses: [2004, 2014, 2024]}
  tr: {censuses: [2000], keeps: 4, names: [Turkey]}
  tz: {censuses: [2002, 2012, 2022]}
  ua: {censuses: [2001]}
  ug: {censuses: [2002, 2014, 2024]}
  us:
    censuses: [1990, 2000, 2010, 2020]
    names: [USA, US, U.S., United States of America, Alabama, Alaska, Arizona, Arkansas, California, Colorado,
      Connecticut, Delaware, Florida, Georgia (U.S. state), Hawaii, Idaho, Illinois, Indiana, Iowa, Kansas,
      Kentucky, Louisiana, Maine, Maryland, Massachusetts, Michigan, Minnesota, Mississippi, Missouri, Montana,
      Nebraska, Nevada, New Hampshire, New Jersey, New Mexico, New York, New York (state), North Carolina,
      North Dakota, Ohio, Oklahoma, Oregon, Pennsylvania, Rhode Island, South Carolina, South Dakota, Tennessee,
      Texas, Utah, Vermont, Virginia, Washington (state), West Virginia, Wisconsin, Wyoming]
  uz: {censuses: [1989, 2026]}
  ve: {censuses: [2001, 2011]}
  vn: {censuses: [1999, 2009, 2019]}
  ye: {censuses: [2004]}
  za: {censuses: [1996, 2001, 2011, 2022]}
  zm: {censuses: [2000, 2010, 2022]}
  zw: {censuses: [2002, 2012, 2022]}
