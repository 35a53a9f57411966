# Who publishes the figures of English Wikipedia's infoboxes. docs/official.md describes the keys.
official:
  sec:
    publisher: U.S. Securities and Exchange Commission
    title: "{name} Annual Report (Form {form}) for the fiscal year ended {end_month} {end_day}, {year}"
    url: "https://www.sec.gov/Archives/edgar/data/{key}/{folder}/{filing}-index.htm"
    cited_as: [sec.gov, Securities and Exchange Commission, 10-K, 10K]
    templates: [infobox company]
    currency: USD
    fields:
      revenue: {measures: [Revenues, RevenueFromContractWithCustomerExcludingAssessedTax,
        RevenueFromContractWithCustomerIncludingAssessedTax, SalesRevenueNet, SalesRevenueGoodsNet,
        SalesRevenueServicesNet, RevenuesNetOfInterestExpense, RegulatedAndUnregulatedOperatingRevenue]}
      operating_income: {measures: [OperatingIncomeLoss,
        IncomeLossFromContinuingOperationsBeforeIncomeTaxesExtraordinaryItemsNoncontrollingInterest,
        IncomeLossFromContinuingOperationsBeforeIncomeTaxesMinorityInterestAndIncomeLossFromEquityMethodInvestments]}
      net_income: {measures: [NetIncomeLoss, ProfitLoss, NetIncomeLossAvailableToCommonStockholdersBasic]}
      assets: &assets {measures: [Assets]}
      total_assets: *assets
      equity: &equity {measures: [StockholdersEquity,
        StockholdersEquityIncludingPortionAttributableToNoncontrollingInterest]}
      total_equity: *equity
    filings:
      taxonomy: us-gaap
      forms: [10-K, 10-K/A]
      address: "https://data.sec.gov/api/xbrl/companyfacts/CIK{key:10}.json"
      tickers: https://www.sec.gov/files/company_tickers.json
      daily_index: "https://www.sec.gov/Archives/edgar/daily-index/{year}/QTR{quarter}/"
    find: ["{title}", "{name}"]
    patterns:
      traded_as: '(?i:nyse|nasdaq|amex|new york stock exchange|cboe|bats)[\w ]{0,10}(?:\]\])? ?[|:] ?\[?(?:\S+//\S+ )?([A-Z]{1,5}(?:[./-][A-Z])?)\b'
      revenue: &filing '(?i)sec\.gov/\S{0,80}?(?:edgar/data/|cik=?)(\d{1,10})'
      footnotes: *filing
    property: P5531
    fillers: [inc, incorporated, corp, corporation, co, company, companies, cos, ltd, limited, plc, llc, lp]
    reproduces: 3
    owner_in: [parent]
    revises: 0.02
    keeps_past: ["*"]
    needs_email: true
    per_second: 5

  census_places: &census
    publisher: United States Census Bureau
    cited_as: [census.gov, Census Bureau, Bureau of the Census, US Census, U.S. Census, United States Census,
      American FactFinder, "gr|2"]
    templates: [infobox settlement]
    censuses_of: US
    fields: &populations
      population_total: {measures: [count], proof: [base, estimate], is_census: true}
      population_est: {measures: [estimate], is_estimate: true, added_beside: population_total}
    tables:
      estimates:
        address: "https://www2.census.gov/programs-surveys/popest/datasets/2020-{year}/cities/totals/sub-est{year}.csv"
        title: &cities "City and Town Population Totals: {first_year}–{last_year}"
        url: &cities_url "https://www.census.gov/data/tables/time-series/demo/popest/{first_year}s-total-cities-and-towns.html"
        where: {SUMLEV: ["162"]}
        key: "{STATE:2}{PLACE:5}"
        name: "{NAME}, {STNAME}"
        measures: &estimates
          estimate: {column: "POPESTIMATE{year}"}
          base: {column: "ESTIMATESBASE{year}"}
          count: {column: "CENSUS{year}POP"}
      town_estimates:
        title: *cities
        url: *cities_url
        where: {SUMLEV: ["61"]}
        key: "{STATE:2}{COUSUB:5}"
        name: "{NAME}, {STNAME}"
        measures: *estimates
      spreadsheet:
        title: *cities
        url: *cities_url
        notes: ["Annual Estimates of the Resident Population for Incorporated Places*", "Release Date: {released}"]
        published: "{released}"
        header_rows: 2
        key: "{Geographic Area}"
        name: "{Geographic Area}"
        measures:
          estimate: {column: "{year}"}
          base: {column: "April 1, {year} Estimates Base"}
      count:
        address: "https://api.census.gov/data/2020/dec/pl?get=NAME,P1_001N&for=place:*&in=state:*"
        needs_key: CENSUS_API_KEY
        title: &count_title "Total population of {name}, 2020 Census Redistricting Data (table P1)"
        url: "https://data.census.gov/table/DECENNIALPL2020.P1?g=160XX00US{key}"
        key: "{state:2}{place:5}"
        name: "{NAME}"
        measures: &count {count: {column: P1_001N, year: "2020"}}
    find: ["{title_start} {settlement_type}, {title_end}", "{title_start} {settlement_type}, {subdivision_name1}", "{title}"]
    patterns:
      blank_info: &fips '(?<!\d)(\d\d)[-–|]?(?:\d{3}[-–|]?)?(\d{5})(?!\d)'
      blank#_info: *fips
      blank#_info_sec#: *fips
      blank_info_sec#: *fips
    property: P774
    fillers: [city, town, village, borough, township, charter township, municipality, CDP, balance]
    keeps_past: [count]

  census_counties:
    <<: *census
    templates: [infobox U.S. county]
    fields:
      <<: *populations
      pop: {measures: [count], proof: [base, estimate], is_census: true}
    tables:
      estimates:
        address: "https://www2.census.gov/programs-surveys/popest/datasets/2020-{year}/counties/totals/co-est{year}-alldata.csv"
        title: "County Population Totals and Components of Change: {first_year}–{last_year}"
        url: "https://www.census.gov/data/tables/time-series/demo/popest/{first_year}s-counties-total.html"
        where: {SUMLEV: ["50"]}
        key: "{STATE:2}{COUNTY:3}"
        name: "{CTYNAME}, {STNAME}"
        measures: *estimates
      count:
        address: "https://api.census.gov/data/2020/dec/pl?get=NAME,P1_001N&for=county:*"
        needs_key: CENSUS_API_KEY
        title: *count_title
        url: "https://data.census.gov/table/DECENNIALPL2020.P1?g=050XX00US{key}"
        key: "{state:2}{county:3}"
        name: "{NAME}"
        measures: *count
    find: ["{title}", "{county}, {state}"]
    patterns: {}
    property: P882
    fillers: []

  census_states:
    <<: *census
    templates: [infobox U.S. state]
    fields:
      # The infobox has one field for both, so it keeps to what it holds.
      2020pop: &state {measures: [count, estimate], proof: [base]}
      2010pop: *state
      2000pop: *state
    tables:
      estimates:
        address: "https://www2.census.gov/programs-surveys/popest/datasets/2020-{year}/state/totals/NST-EST{year}-ALLDATA.csv"
        title: "State Population Totals and Components of Change: {first_year}–{last_year}"
        url: "https://www.census.gov/data/tables/time-series/demo/popest/{first_year}s-state-total.html"
        where: {SUMLEV: ["40"], DIVISION: ["*"]}
        key: "{STATE:2}"
        name: "{NAME}"
        measures: *estimates
    find: ["{title}", "{name}"]
    patterns: {}
    property: P5087
    fillers: []

  undp: &countries
    publisher: United Nations Development Programme
    title: "Human Development Index (HDI), {first_year}–{last_year}"
    url: https://hdr.undp.org/data-center/human-development-index
    cited_as: [undp.org, UNDP, Human Development Report, Human Development Reports, United Nations Development Program]
    templates: [infobox country, infobox country or territory]
    fields:
      hdi: {measures: [hdi], rank: rank, rank_in: HDI_rank, change_in: HDI_change}
    tables:
      indices:
        address: https://hdr.undp.org/sites/default/files/2025_HDR/HDR25_Composite_indices_complete_time_series.csv
        key: "{iso3}"
        name: "{country}"
        measures:
          hdi: {column: "hdi_{year}"}
          rank: {column: "hdi_rank_{year}"}
    find: ["{title}", "{common_name}"]
    property: P298
    of_countries: true
    revises: 0.15
    country_names: {Korea: KOR, Republic of Congo: COG, Republic of the Congo: COG, Democratic Republic of the Congo: COD,
      Ivory Coast: CIV, East Timor: TLS, Turkey: TUR, Republic of Ireland: IRL, Federated States of Micronesia: FSM,
      Myanmar: MMR, State of Palestine: PSE, Palestine: PSE, West Bank and Gaza: PSE, Kosovo: XKX, Macau: MAC,
      Macao SAR: MAC, Hong Kong SAR: HKG, Taiwan Province of China: TWN, Islamic Republic of Iran: IRN,
      Kyrgyz Republic: KGZ, Lao P.D.R.: LAO, Slovak Republic: SVK, Czech Republic: CZE, Swaziland: SWZ}

  world_bank_gini:
    <<: *countries
    publisher: &bank World Bank
    title: &indicator "{indicator_name} – {name}"
    url: &indicator_url "https://data.worldbank.org/indicator/{indicator_code}?locations={iso2}"
    cited_as: [worldbank.org]
    fields:
      gini: {measures: [gini], change_in: Gini_change}
    tables:
      gini: &wdi
        address: https://api.worldbank.org/v2/en/indicator/SI.POV.GINI?downloadformat=csv
        notes: ["Data Source World Development Indicators", "Last Updated Date {updated}"]
        published: "{updated}"
        key: "{Country Code}"
        name: "{Country Name}"
        measures: {gini: {column: "{year}", where: {Indicator Code: [SI.POV.GINI]}}}

  world_bank:
    <<: *countries
    publisher: *bank
    title: *indicator
    url: *indicator_url
    cited_as: [worldbank.org]
    revises: 0.3
    fields:
      population_estimate: {measures: [population], only_if_cited: true}
      gdp_nominal: {measures: [gdp], currency: USD, only_if_cited: true}
      gdp_nominal_per_capita: {measures: [gdp_per_head], currency: USD, only_if_cited: true}
      gdp_ppp: {measures: [ppp], currency: USD, only_if_cited: true}
      gdp_ppp_per_capita: {measures: [ppp_per_head], currency: USD, only_if_cited: true}
    tables:
      population:
        <<: *wdi
        address: https://api.worldbank.org/v2/en/indicator/SP.POP.TOTL?downloadformat=csv
        measures: {population: {column: "{year}", where: {Indicator Code: [SP.POP.TOTL]}}}
      gdp:
        <<: *wdi
        address: https://api.worldbank.org/v2/en/indicator/NY.GDP.MKTP.CD?downloadformat=csv
        measures: {gdp: {column: "{year}", where: {Indicator Code: [NY.GDP.MKTP.CD]}}}
      gdp_per_head:
        <<: *wdi
        address: https://api.worldbank.org/v2/en/indicator/NY.GDP.PCAP.CD?downloadformat=csv
        measures: {gdp_per_head: {column: "{year}", where: {Indicator Code: [NY.GDP.PCAP.CD]}}}
      ppp:
        <<: *wdi
        address: https://api.worldbank.org/v2/en/indicator/NY.GDP.MKTP.PP.CD?downloadformat=csv
        measures: {ppp: {column: "{year}", where: {Indicator Code: [NY.GDP.MKTP.PP.CD]}}}
      ppp_per_head:
        <<: *wdi
        address: https://api.worldbank.org/v2/en/indicator/NY.GDP.PCAP.PP.CD?downloadformat=csv
        measures: {ppp_per_head: {column: "{year}", where: {Indicator Code: [NY.GDP.PCAP.PP.CD]}}}

  # It has no address, since its terms forbid automated bulk download.
  imf:
    <<: *countries
    publisher: International Monetary Fund
    title: "World Economic Outlook Database, {month} {issued}"
    url: "https://www.imf.org/en/Publications/WEO/weo-database/{issued}/{month}"
    cited_as: [imf.org, IMF]
    currency: USD
    revises: 0.5  # most old figures were projections
    fields:
      gdp_ppp: {measures: [ppp]}
      gdp_ppp_per_capita: {measures: [ppp_per_head]}
      gdp_nominal: {measures: [gdp]}
      gdp_nominal_per_capita: {measures: [gdp_per_head]}
    tables:
      outlook:
        notes: ["International Monetary Fund*World Economic Outlook Database* {month} {issued}"]
        published: "{month} {issued}"
        key: "{Country}"
        name: "{Country}"
        scale: Scale
        results_until: Estimates Start After
        measures:
          gdp: {column: "{year}", where: {Units: &dollars [U.S. dollars],
            Subject Descriptor: &total ["Gross domestic product, current prices"]}}
          gdp_per_head: {column: "{year}", where: {Units: *dollars,
            Subject Descriptor: &per_head ["Gross domestic product per capita, current prices"]}}
          ppp: {column: "{year}", where: {Units: &ppp ["Purchasing power parity; international dollars"],
            Subject Descriptor: *total}}
          ppp_per_head: {column: "{year}", where: {Units: *ppp, Subject Descriptor: *per_head}}

  british_stations:
    publisher: Office of Rail and Road
    title: "Estimates of station usage, table 1415: April 1997 to March {last_year}"
    url: https://dataportal.orr.gov.uk/statistics/usage/estimates-of-station-usage
    cited_as: [orr.gov.uk, rail-reg.gov.uk, Office of Rail Regulation]
    templates: [infobox station, infobox UK station, infobox GB station, infobox London station]
    fields:
      "usage{from}{to}": &millions {measures: [passengers], scale: 1000000}
      "railexits{from}{to}": *millions
      "lowusage{from}{to}": {measures: [passengers]}
      passengers: &lines {measures: [passengers], has_lines: true}
      mpassengers: *lines
    tables:
      usage:
        sheet: 1415a*
        key: "{Three Letter Code (TLC)}"
        name: "{Station name}"
        measures: {passengers: {column: "Apr * to Mar {year}*"}}
    find: ["{code}", "{railcode}"]
    property: P4755
    fillers: [railway station, station]

  us_parks:
    publisher: National Park Service
    title: "Visitor Use Statistics: recreation visits, {first_year}–{last_year}"
    url: https://irma.nps.gov/Stats/
    cited_as: [nps.gov, NPS visitation]
    templates: [infobox protected area]
    fields:
      visitation_num: {measures: [visits]}
    tables:
      visits:
        key: "{ParkName}"
        name: "{ParkName}"
        measures: {visits: {column: RecreationVisits, year: "{Year}"}}
    find: ["{title}", "{name}"]
    fillers: [NP, NM, NHP, NHS, NRA, NS, NL, NB, NBP, NMP, NMEM, NPRES, PRES, national park, national monument,
      national historical park, national historic site, national recreation area, national seashore, national lakeshore,
      national battlefield, national battlefield park, national military park, national memorial, national preserve, preserve]
