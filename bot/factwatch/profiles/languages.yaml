# What each language adds to the English profile: the words that show that a subject has ended.

de:
  endings:
    past: [war ein, war eine, war der, war die, war das, waren]
    present: [ist, sind]
    former: [ehemalige, ehemaliger, ehemaliges]
    death_categories: ["Gestorben *"]
    categories: ["Aufgelöst *", "Gemeindeauflösung *", "Ehemaliges Unternehmen*", "Historischer Staat*"]
es:
  endings:
    past: [fue un, fue una, fue el, fue la, era un, era una, fueron]
    present: [es, son]
    former: [antiguo, antigua, desaparecido, desaparecida, extinto, extinta]
    death_categories: ["Fallecidos en *"]
    categories: ["* desaparecidos*", "* desaparecidas*"]
fr:
  endings:
    past: [était, étaient, fut]
    present: [est, sont]
    former: [ancien, ancienne]
    death_categories: ["Décès en *"]
    categories: ["* disparu en *", "* disparue en *", "Ancienne commune *"]
it:
  endings:
    past: [era un, era una, fu, è stato un, è stata una]
    present: [è, sono]
    former: [ex]
    death_categories: ["Morti nel *"]
nl:
  endings:
    past: [was een, was de, was het, waren]
    present: [zijn]
    former: [voormalig, voormalige]
    categories: ["Voormalig bedrijf*", "Historisch land*"]
pl:
  endings:
    present: ["–"]
    former: [dawny, dawna, dawne, nieistniejący, nieistniejąca, nieistniejące]
    death_categories: ["Zmarli w *"]
pt:
  endings:
    past: [foi um, foi uma, foi o, foi a, era um, era uma]
    present: [é, são]
    former: [antigo, antiga, extinto, extinta]
    death_categories: ["Mortos em *"]
    categories: ["* extintos*", "* extintas*"]
ru:
  endings:
    present: ["—"]
    former: [бывший, бывшая, бывшее, упразднённый, упразднённая, упразднённое]
    death_categories: ["Умершие в * году"]
    categories: ["* упразднённые в *", "Исчезли в *", "Исторические государства*"]
sv:
  endings:
    past: [var en, var ett]
    present: [är]
    former: [före detta, tidigare, nedlagd, nedlagt]
    death_categories: ["Avlidna *"]
    categories: ["* upplösta *"]
